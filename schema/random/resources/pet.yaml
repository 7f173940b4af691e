# yaml-language-server: $schema=../../.json/resource.json
description: |
  A random name that is easy to say, such as `vital-cow`. There are about 200,000 names of two words,
  so give it more words where many must differ.
hand_written: true

attributes:
  keepers: { use: keepers }
  length:
    type: integer
    default: 2
    range: { max: 1000 }
    forces_replacement: true
    description: |
      The number of words. The last is an animal, the one before it an adjective, and the rest are
      adverbs. A length below 1 gives two words.
  prefix:
    type: string
    optional: true
    forces_replacement: true
    description: Text to put first, followed by the separator. An empty prefix counts as none.
  separator:
    type: string
    default: "-"
    length: { max: 1000 }
    forces_replacement: true
    description: What goes between the words. Except after the prefix, its letters are made small.
  id: { use: drawn, description: The name. }

examples:
  - config: |
      resource "random_pet" "server" {
        prefix = "web"
        length = 3
      }

      output "parts" {
        value = length(split("-", random_pet.server.id))
      }
    outputs: { parts: 4 }
