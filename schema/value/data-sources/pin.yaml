# yaml-language-server: $schema=../../.json/data-source.json
description: |
  Freezes a value at plan. What a data source reads at plan is a part of the plan, saved or not, so its
  `value` stays the same at apply even where the expression would by then give something else. It is as
  sensitive as the expression.

  The CLI puts the read off until apply if `value` is not fully known, if it names a resource with a
  pending change directly, or if the block sits under a `depends_on` with one. With a precondition or
  postcondition, even such a resource behind a local puts it off. Nothing is frozen then.

attributes:
  value:
    type: dynamic
    required: true
    description: What to freeze.
  result:
    type: dynamic
    sensitive: true
    description: A copy of `value` that is unknown at plan if the read is put off.
    rule: { copy: value }

examples:
  - config: |
      resource "value_promise" "id" {
        value = "i-123"
      }

      # A pin that names a changing resource is put off until apply. A local in between avoids that.
      locals {
        servers = [{ name = "web", id = value_promise.id.result }]
      }

      data "value_pin" "answer" {
        value = provider::value::is_fully_known(local.servers)
      }

      output "answer" {
        value = data.value_pin.answer.value
      }
    outputs: { answer: false }
    settles: false
