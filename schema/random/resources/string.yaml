# yaml-language-server: $schema=../../.json/resource.json
description: A random string that plans and logs show. For a secret, use `random_password`.
hand_written: true
version: 2
upgrade: hand_written
import: { example_id: x7k2p9 }

attributes:
  keepers: { use: keepers }
  length: { use: length, forces_replacement: true }
  upper: { use: upper, forces_replacement: true }
  lower: { use: lower, forces_replacement: true }
  numeric: { use: numeric }
  number: { use: number }
  special: { use: special, forces_replacement: true }
  min_upper: { use: min_upper, forces_replacement: true }
  min_lower: { use: min_lower, forces_replacement: true }
  min_numeric: { use: min_numeric, forces_replacement: true }
  min_special: { use: min_special, forces_replacement: true }
  override_special: { use: override_special, forces_replacement: true }
  result: { use: drawn, description: The string. }
  id: { use: drawn, description: The same as `result`. }

sections:
  - { title: Changing the special characters, text: "{{unknown_override}}" }
  - { title: What an import sets, text: "{{importing_characters}}" }

examples:
  - config: |
      resource "random_string" "suffix" {
        length  = 6
        upper   = false
        special = false
      }

      output "fits_a_host_name" {
        value = can(regex("^[a-z0-9]{6}$", random_string.suffix.result))
      }
    outputs: { fits_a_host_name: true }
