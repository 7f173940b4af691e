# yaml-language-server: $schema=../../.json/ephemeral-resource.json
description: |
  A random password that no plan or state holds. Each plan and each apply draws a new one, so hand it
  to a write-only argument, which stores it elsewhere.
hand_written: true

attributes:
  length: { use: length }
  upper: { use: upper }
  lower: { use: lower }
  numeric: { type: bool, default: true, description: Whether to draw from `0` to `9`. }
  special: { use: special }
  min_upper: { use: min_upper }
  min_lower: { use: min_lower }
  min_numeric: { use: min_numeric }
  min_special: { use: min_special }
  override_special: { use: override_special }
  result: { type: string, computed: true, sensitive: true, description: The password. }
  bcrypt_hash: { use: bcrypt_hash }

examples:
  - config: |
      ephemeral "random_password" "database" {
        length  = 24
        special = false
      }
