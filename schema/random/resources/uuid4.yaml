# yaml-language-server: $schema=../../.json/resource.json
description: A UUID of version 4, which is random but for the bits that mark it as one.
hand_written: true
import: { example_id: 5f0c1d9e-7a3b-46c2-99d4-8b27f03a6c51 }

attributes:
  keepers: { use: keepers }
  result: { use: drawn, description: "The UUID, with hyphens and small letters." }
  id: { use: drawn, description: The same as `result`. }

examples:
  - config: |
      resource "random_uuid4" "tenant" {}

      output "version" {
        value = substr(random_uuid4.tenant.result, 14, 1)
      }
    outputs: { version: 4 }
