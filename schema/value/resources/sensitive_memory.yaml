# yaml-language-server: $schema=../../.json/resource.json
description: |
  A `value_memory` whose value and copies no plan prints. State holds them in the clear, as it does
  every sensitive value. If the value is an object, Terraform 1.9 shows an update with no
  difference in every plan.
hand_written: true

attributes:
  value: { use: memory_value, sensitive: true }
  triggers: { use: memory_triggers }
  result: { use: memory_result, sensitive: true }
  previous: { use: memory_previous, sensitive: true }
  pending:
    type: bool
    optional: true
    computed: true
    internal: true
    description: |
      In the `last_known` module, true after an apply that needs another. The module of version 0.6
      sets it, to give the warning.
    warning:
      summary: Another apply is needed
      detail: >-
        The value is not fully known yet, so this plan uses the last one that was, or `initial` if
        there was none. Plan and apply again to catch up. If instances driven by it exist already
        and no value has been remembered yet, list them in `initial`, or this plan destroys them.
  facts:
    type: dynamic
    optional: true
    sensitive: true
    internal: true
    description: |
      From `last_known_observe`. It makes the resource the memory of the `last_known` module, which
      remembers the value that apply sees, a null too, and keeps no `previous`.
  snapshot:
    type: dynamic
    optional: true
    sensitive: true
    internal: true
    description: From `last_known_observe`, through a pin.
  source:
    type: string
    computed: true
    internal: true
    description: |
      In the `last_known` module, what its last change built on: `value`, `memory` or `initial`. The
      module refuses a plan in which this is `nothing` or `put_off`.
  stand_in:
    type: dynamic
    computed: true
    sensitive: true
    internal: true
    description: In the `last_known` module, what its last change handed on in place of the value, unless that was `initial` as it is.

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
