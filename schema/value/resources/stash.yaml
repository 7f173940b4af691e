# yaml-language-server: $schema=../../.json/resource.json
description: |
  Stores a value of any type in state. `replace_triggered_by` can only name resources, so this is
  how a variable or an expression comes to replace one.
version: 1
hand_written: true

attributes:
  value:
    type: dynamic
    optional: true
    description: What to store.
  triggers_replace:
    type: dynamic
    optional: true
    forces_replacement: true
    description: Any value. A change of it runs the provisioners again.

moved_from:
  - type: null_resource
  - type: terraform_data
    unless_set: [store]

examples:
  - config: |
      variable "revision" {
        default = 1
      }

      resource "value_stash" "revision" {
        value = var.revision
      }

      resource "value_stash" "rebuilt_for_each_revision" {
        lifecycle {
          replace_triggered_by = [value_stash.revision]
        }
      }

      output "revision" {
        value = value_stash.revision.value
      }
    outputs: { revision: 1 }

sections:
  - title: What a move carries
    text: |
      The `triggers` of a `null_resource`, or the `triggers_replace` of a `terraform_data`, become
      `triggers_replace`. Copy the expression as it is, and nothing is replaced. A plan that would drop
      them fails. The `input` of a `terraform_data` becomes `value`.
