# yaml-language-server: $schema=../../.json/resource.json
description: |
  128 random bits, written like a UUID. No bits are set aside for a version, so use `random_uuid4` for
  a service that checks them.
hand_written: true
import: { example_id: 5f0c1d9e-7a3b-e6c2-19d4-8b27f03a6c51 }

attributes:
  keepers: { use: keepers }
  result: { use: drawn, description: "The UUID, with hyphens and small letters." }
  id: { use: drawn, description: The same as `result`. }

examples:
  - config: |
      resource "random_uuid" "tenant" {}

      output "length" {
        value = length(random_uuid.tenant.result)
      }
    outputs: { length: 36 }
