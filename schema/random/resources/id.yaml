# yaml-language-server: $schema=../../.json/resource.json
description: |
  Random bytes in several spellings, to make a name unique. Plans and logs show them, so use
  `random_bytes` for a secret.
hand_written: true
import: { example_id: "logs-,3q2-7w" }

attributes:
  keepers: { use: keepers }
  byte_length: { use: byte_count, range: { min: 0, max: 100000 }, forces_replacement: true }
  prefix:
    type: string
    optional: true
    forces_replacement: true
    description: Text to put, as it is, before every spelling but `id`.
  id: { use: drawn, description: "The bytes in URL-safe base64, without padding." }
  b64_url: { use: drawn, prefix_from: prefix, description: "The prefix, then `id`." }
  b64_std: { use: drawn, prefix_from: prefix, description: "The prefix, then the bytes in standard base64." }
  hex: { use: drawn, prefix_from: prefix, description: "The prefix, then two hexadecimal digits for each byte." }
  dec: { use: drawn, prefix_from: prefix, description: "The prefix, then the bytes as one decimal number." }

sections:
  - title: What an import sets
    text: The id to import is `ID` or `PREFIX,ID`, where `ID` is the value of the `id` attribute.

examples:
  - config: |
      resource "random_id" "bucket" {
        byte_length = 4
        prefix      = "logs-"
      }

      output "name_length" {
        value = length(random_id.bucket.hex)
      }
    outputs: { name_length: 13 }
