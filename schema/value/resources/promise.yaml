# yaml-language-server: $schema=../../.json/resource.json
description: |
  Holds a value back until apply. Whatever reads `result` waits for this resource, and sees
  "(known after apply)" whenever `value` changes, at any depth or in its type alone.

  `result` is a plain copy, because the CLI does not tell a provider what is sensitive. To hold a secret
  back, promise `0` and read `[SECRET][value_promise.NAME.result]`, which stays sensitive.
version: 1

attributes:
  value:
    type: dynamic
    required: true
    description: What to hold back.
  result:
    type: dynamic
    description: The value, with its type.
    rule: { copy: value, known: after_apply }

examples:
  - config: |
      resource "value_promise" "zones" {
        value = ["a", "b"]
      }

      output "zones" {
        value = value_promise.zones.result
      }
    outputs: { zones: '["a", "b"]' }
