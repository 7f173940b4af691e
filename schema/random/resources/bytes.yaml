# yaml-language-server: $schema=../../.json/resource.json
description: |
  Random bytes for a key or another secret. Plans and logs hide them, but state holds them in plain
  text. The ephemeral `random_bytes` keeps them out of state too.
hand_written: true
import: { example_id: 3q2+7w== }

attributes:
  keepers: { use: keepers, forces_replacement: true }
  length: { use: byte_count, forces_replacement: true }
  base64: { use: drawn, sensitive: true, description: "The bytes in base64, which is also the id to import." }
  hex: { use: drawn, sensitive: true, description: "The bytes in hexadecimal, with small letters." }

examples:
  - config: |
      resource "random_bytes" "signing_key" {
        length = 32
      }

      output "hex_digits" {
        value = nonsensitive(length(random_bytes.signing_key.hex))
      }
    outputs: { hex_digits: 64 }
