# yaml-language-server: $schema=../../.json/resource.json
description: |
  Stores a value of any type in state. `replace_triggered_by` can only name resources, so this is
  how a variable or an expression comes to replace one.
version: 1

attributes:
  value:
    type: dynamic
    optional: true
    description: What to store.

moved_from:
  - type: null_resource
    attributes:
      value: { from: triggers, type: map(string) }
  - type: terraform_data
    unless_set: [store]
    attributes:
      value: { from: input, type: dynamic }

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
