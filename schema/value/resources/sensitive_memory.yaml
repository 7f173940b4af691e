# yaml-language-server: $schema=../../.json/resource.json
internal: true
description: |
  The state of the `last_known` module. It decides what a run builds on, and learns the value at apply.

  Values are held as JSON text. The CLI handles one string much faster than a large value, and
  Terraform 1.9 would show an update in every plan for an object in a sensitive attribute.
version: 1
upgrade: hand_written
hand_written: true

attributes:
  value:
    type: string
    optional: true
    sensitive: true
    description: From `last_known_observe`.
  facts:
    type: dynamic
    optional: true
    sensitive: true
    description: From `last_known_observe`.
  snapshot:
    type: string
    optional: true
    sensitive: true
    description: From `last_known_observe`, through a pin.
  result:
    type: string
    computed: true
    sensitive: true
    description: The value that the last apply saw, and which of its parts are sensitive.
  pending:
    type: bool
    computed: true
    description: True after an apply that needs another.
  decision:
    type: string
    computed: true
    description: What its last change built on, such as `use_value`, `use_memory` or `use_initial`.
  stand_in:
    type: string
    computed: true
    sensitive: true
    description: What its last change handed on in place of the value, unless that was `initial` as it is.

examples:
  - config: |
      resource "value_sensitive_memory" "mine" {
        value = "a"
      }
    error: use value_memory
