# yaml-language-server: $schema=../../.json/resource.json
description: |
  Holds a value back until apply. Whatever reads `result` waits for this resource, and sees
  "(known after apply)" whenever `value` changes, at any depth or in its type alone.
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
