# yaml-language-server: $schema=../../.json/resource.json
description: |
  Remembers the latest value that was not null, and the one before it.

  The CLI does not tell a provider what is sensitive, so plans print `result` and `previous`. Keep
  secrets in `value_sensitive_memory`.

attributes:
  value: { use: memory_value }
  triggers: { use: memory_triggers }
  result: { use: memory_result }
  previous: { use: memory_previous }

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
        value = value_memory.image.result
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
