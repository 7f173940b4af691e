# yaml-language-server: $schema=../../.json/function.json
summary: States that a value will not be null.
subcategory: Assumptions
description: |
  Returns the value. While it is unknown, `result != null` is known to be true, also inside a module
  that you pass the result to.

  {{assumption_note}}

parameters:
  - name: value
    type: dynamic
    description: |
      Any value but null. {{untyped_note}}
      OpenTofu skips the call for a null that has no type. It then gives no error of ours, and the
      result stays unknown.
    allow_null: true
    allow_unknown: true
returns: dynamic

examples:
  - config: |
      resource "value_promise" "key" {
        value = "key-123"
      }

      locals {
        key_id = provider::value::assume_not_null(tostring(value_promise.key.result))
      }

      resource "value_stash" "grant" {
        count = local.key_id != null ? 1 : 0
        value = local.key_id
      }

      output "grants" {
        value = length(value_stash.grant)
      }
    outputs: { grants: 1 }
