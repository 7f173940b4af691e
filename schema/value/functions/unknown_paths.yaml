# yaml-language-server: $schema=../../.json/function.json
summary: Where a value is unknown.
description: |
  {{where_safe}}

  Returns the sorted paths of the unknown parts of a value, each as it would be written after the
  value: `[0].id`, `.tags["team"]`. The whole value is `""`, and an element of a set is `[*]`.

parameters:
  - name: value
    type: dynamic
    description: "{{argument_note}}"
    allow_null: true
    allow_unknown: true
returns: list(string)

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
        value = provider::value::unknown_paths(local.servers)
      }

      output "answer" {
        value = data.value_pin.answer.value
      }
    outputs: { answer: '["[0].id"]' }
    settles: false
