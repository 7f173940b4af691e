# yaml-language-server: $schema=../../.json/resource.json
description: A random whole number from a range.
hand_written: true
import: { example_id: "8080,1024,65535" }

attributes:
  keepers: { use: keepers }
  min: { type: integer, required: true, forces_replacement: true, description: The lowest possible result. }
  max:
    type: integer
    required: true
    forces_replacement: true
    description: The highest possible result. It must not be less than `min`.
  seed: { use: seed }
  result: { use: drawn, type: integer, description: The number. }
  id: { use: drawn, description: The number as a string. }

sections:
  - title: What an import sets
    text: The id to import is `RESULT,MIN,MAX` or `RESULT,MIN,MAX,SEED`.

examples:
  - config: |
      resource "random_integer" "die" {
        min  = 1
        max  = 6
        seed = "terraform"
      }

      output "roll" {
        value = random_integer.die.result
      }
    outputs: { roll: 5 }
