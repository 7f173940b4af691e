# yaml-language-server: $schema=../../.json/resource.json
description: |
  Remembers the latest value that was not null, and the one before it.

  The CLI does not tell a provider what is sensitive, and a remembered secret outlives the argument that
  marked it. So `result` and `previous` are always sensitive. For a value that is no secret, write
  `nonsensitive(value_memory.NAME.result)`, which can drive `for_each`.

  Terraform 1.9 shows an update with no difference in every plan while either holds an object.

attributes:
  value:
    type: dynamic
    optional: true
    description: What to remember. A null, with or without a type, leaves the memory as it is.
  triggers:
    type: dynamic
    optional: true
    starts_afresh: true
    description: Any value.
  result:
    type: dynamic
    sensitive: true
    rule: { latest: value }
    description: The remembered value.
  previous:
    type: dynamic
    sensitive: true
    rule: { previous: result }
    description: The value remembered before it.

moved_from:
  - type: value_sensitive_memory
    unless_set: [facts]
    # Not `value`: a move drops the sensitive marks, so the plan would print the old one.
    attributes:
      triggers: { from: triggers, type: dynamic }
      result: { from: result, type: dynamic }
      previous: { from: previous, type: dynamic }

examples:
  - config: |
      # Runs that pass no image keep the last one.
      variable "image" {
        type    = string
        default = null
      }

      resource "value_memory" "image" {
        value = var.image
      }

      output "image" {
        value = nonsensitive(value_memory.image.result)
      }
    variables: image = "app:1"
    outputs: { image: "app:1" }
    steps:
      - description: A new image takes its place.
        variables: image = "app:2"
        outputs: { image: "app:2" }
      - description: A run that passes none keeps it.
        variables: "# no image"
        outputs: { image: "app:2" }
