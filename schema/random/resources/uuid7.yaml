# yaml-language-server: $schema=../../.json/resource.json
description: A UUID of version 7. It starts with the millisecond of its creation, so later ones sort after earlier ones.
hand_written: true
import: { example_id: 019b76da-a800-76c2-99d4-8b27f03a6c51 }

attributes:
  keepers: { use: keepers }
  result: { use: drawn, description: "The UUID, with hyphens and small letters." }
  id: { use: drawn, description: The same as `result`. }

examples:
  - config: |
      resource "random_uuid7" "release" {}

      output "version" {
        value = substr(random_uuid7.release.result, 14, 1)
      }
    outputs: { version: 7 }
