# yaml-language-server: $schema=../../.json/resource.json
description: |
  A `value_memory` whose value and copies no plan prints. The `last_known` module is built on it.
  State holds them in the clear, as it does every sensitive value.

attributes:
  value: { use: memory_value, sensitive: true }
  triggers: { use: memory_triggers }
  result: { use: memory_result, sensitive: true }
  previous: { use: memory_previous, sensitive: true }
  pending:
    type: bool
    optional: true
    description: Says that the memory stands in for a value that is not known yet.
    warning:
      summary: Another apply is needed
      detail: >-
        The value is not fully known yet, so this plan uses the last one that was, or `initial` if
        there was none. Plan and apply again to catch up. If instances driven by it exist already
        and no value has been remembered yet, list them in `initial`, or this plan destroys them.

examples:
  - config: |
      variable "token" {
        default   = "not-a-real-token"
        sensitive = true
      }

      resource "value_sensitive_memory" "token" {
        value = var.token
      }

      output "token" {
        value     = value_sensitive_memory.token.result
        sensitive = true
      }
    outputs: { token: not-a-real-token }
