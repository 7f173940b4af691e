# yaml-language-server: $schema=../../.json/data-source.json
description: Passes a map of strings on, and reads nothing.
deprecated: Use a local value, or the `terraform_data` resource of Terraform 1.4 and later.

attributes:
  inputs:
    type: map(string)
    optional: true
    description: The strings to pass on.
  outputs:
    type: map(string)
    description: The strings, passed on.
    rule: { copy: inputs }
  has_computed_default:
    type: string
    default: default
    description: Returned as it is. It exists for testing defaults.
  random:
    type: string
    description: Different at each read. It exists for testing.
    rule: { generate: random_id }
  id:
    type: string
    description: Kept for old configurations.
    deprecated: Do not refer to it.
    rule: { constant: static }

examples:
  - config: |
      data "null_data_source" "values" {
        inputs = { region = "north" }
      }

      output "region" {
        value = data.null_data_source.values.outputs["region"]
      }
    outputs: { region: north }
    warning: Use a local value
