# yaml-language-server: $schema=../../.json/data-source.json
description: |
  A `value_pin` whose value and copy no command prints. State holds them in the clear, as it does
  every sensitive value.

attributes:
  value:
    type: dynamic
    required: true
    sensitive: true
    description: What to freeze.
  result:
    type: dynamic
    sensitive: true
    description: The frozen value.
    rule: { copy: value }

examples:
  - config: |
      data "value_sensitive_pin" "token" {
        value = "not-a-real-token"
      }

      output "token" {
        value     = data.value_sensitive_pin.token.result
        sensitive = true
      }
    outputs: { token: not-a-real-token }
