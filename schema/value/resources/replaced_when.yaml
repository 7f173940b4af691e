# yaml-language-server: $schema=../../.json/resource.json
description: |
  A token that changes in every run in which a condition is true. Name its `value` in
  `replace_triggered_by` to replace another resource on that condition. Do not name the whole resource:
  that counts any change, so the condition turning false again would cause a second replacement.

  A condition that is unknown at plan makes the token unknown, and the CLI then plans those
  replacements even if it turns out false.

attributes:
  condition:
    type: bool
    required: true
    description: Whether to change the token in this run.
  value:
    type: string
    description: The token.
    rule:
      generate: token
      renew: { while: condition }

examples:
  - config: |
      variable "rotate" {
        default = false
      }

      resource "value_replaced_when" "rotation" {
        condition = var.rotate
      }

      resource "value_stash" "key" {
        lifecycle {
          replace_triggered_by = [value_replaced_when.rotation.value]
        }
      }
