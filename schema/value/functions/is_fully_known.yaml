# yaml-language-server: $schema=../../.json/function.json
summary: Whether a value and everything inside it is known.
description: |
  {{where_safe}}

  Returns whether a value and everything inside it is known. A null is known.

parameters:
  - name: value
    type: dynamic
    description: "{{argument_note}}"
    allow_null: true
    allow_unknown: true
returns: bool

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
