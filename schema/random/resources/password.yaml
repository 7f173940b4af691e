# yaml-language-server: $schema=../../.json/resource.json
description: |
  A random password. Plans and logs hide it, but state holds it in plain text. The ephemeral
  `random_password` keeps it out of state too.
hand_written: true
version: 3
upgrade: hand_written
import: { example_id: correct-horse }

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
  result: { use: drawn, sensitive: true, description: The password. }
  bcrypt_hash: { use: bcrypt_hash, stable: true, never_null: true }
  id:
    type: string
    never_null: true
    # Unknown in a replacement, so that whatever is keyed on it is replaced too.
    rule: { constant: none, known: after_apply }
    description: Not the password, since the CLI prints every id.

sections:
  - { title: Changing the special characters, text: "{{unknown_override}}" }
  - { title: What an import sets, text: "{{importing_characters}}" }

examples:
  - config: |
      resource "random_password" "database" {
        length           = 24
        min_numeric      = 2
        override_special = "-_."
      }

      output "length" {
        value = nonsensitive(length(random_password.database.result))
      }
    outputs: { length: 24 }
