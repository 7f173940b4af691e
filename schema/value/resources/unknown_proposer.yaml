# yaml-language-server: $schema=../../.json/resource.json
description: |
  A value that is unknown in every plan and known at apply. `value_is_known`, `value_is_fully_known`
  and `value_os_path` take it as `proposed_unknown`, and one proposer serves any number of them.
hand_written: true

attributes:
  value:
    type: bool
    description: What to pass on.
    rule: { constant: true, known: after_apply, renew: always }

examples:
  - config: |
      resource "value_unknown_proposer" "this" {}

      output "value" {
        value = value_unknown_proposer.this.value
      }
    outputs: { value: true }
    settles: false
