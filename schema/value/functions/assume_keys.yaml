# yaml-language-server: $schema=../../.json/function.json
summary: States which keys a map will have.
subcategory: Assumptions
description: |
  Returns the map. While it is unknown, the result has these keys, each with an unknown element, so
  that `for_each` plans. A missing key and an extra key are both errors.

  {{assumption_note}}

parameters:
  - name: value
    type: dynamic
    description: A map or object. A null is an error. {{untyped_note}}
    allow_null: true
    allow_unknown: true
  - name: keys
    type: list(string)
    description: All of its keys, as a list or a set. Order and repeats do not count.
    allow_unknown: true
returns: dynamic

examples:
  - config: |
      resource "value_promise" "endpoints" {
        value = tomap({ read = "10.0.0.1", write = "10.0.0.2" })
      }

      resource "value_stash" "record" {
        for_each = provider::value::assume_keys(tomap(value_promise.endpoints.result), ["read", "write"])
        value    = each.value
      }

      output "records" {
        value = keys(value_stash.record)
      }
    outputs: { records: '["read", "write"]' }
