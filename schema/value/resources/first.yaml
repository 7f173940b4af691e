# yaml-language-server: $schema=../../.json/resource.json
description: |
  Keeps the first value that was not null, and ignores later ones until `triggers` changes. Use it to
  pin something that is looked up anew in each run, such as the newest image or the list of
  availability zones.

  Read what is kept from the resource's own `value`. It is known at plan even when the configured
  value is not, so it can drive `count` and `for_each`. A later value, even `timestamp()`, plans no
  change, so nothing that reads it is put off or replaced. It is as sensitive as the configured value.
version: 1
import: { into: value, adopts: [triggers], example_id: '["eu-1a", "eu-1b"]' }

attributes:
  value:
    type: dynamic
    optional: true
    keeps_first: true
    renamed: [{ from: result, in_version: 1 }]
    description: The value on offer when you set it, and the kept one when you read it.
  triggers:
    type: dynamic
    optional: true
    starts_afresh: true
    description: Any value. Change it to take the value on offer.

examples:
  - config: |
      # In real use, a data source whose answer grows when the region gains a zone.
      variable "available_zones" {
        default = ["eu-1a", "eu-1b"]
      }

      variable "layout" {
        default = 1
      }

      resource "value_first" "zones" {
        value    = var.available_zones
        triggers = var.layout
      }

      output "zones" {
        value = value_first.zones.value
      }
    outputs: { zones: '["eu-1a", "eu-1b"]' }
    steps:
      - description: The region gains a zone, which changes nothing here.
        variables: available_zones = ["eu-1a", "eu-1b", "eu-1c"]
        outputs: { zones: '["eu-1a", "eu-1b"]' }
      - description: When you are ready for it, change `triggers`.
        variables: |
          available_zones = ["eu-1a", "eu-1b", "eu-1c"]
          layout          = 2
        outputs: { zones: '["eu-1a", "eu-1b", "eu-1c"]' }

sections:
  - title: Adopting a value
    text: |
      To keep a value that is in use, import it: the id is the value as JSON, such as
      `jsonencode("ami-123")`. Arrays become tuples, as with `jsondecode`.
  - title: Edges
    text: |
      - The kept value stays when the thing that it names is replaced or destroyed. To follow that
        thing, put its id in `triggers`.
      - While `triggers` is unknown, a plan with another known value on offer fails, because the CLI
        cannot leave a known argument open until apply.
      - The CLI takes what is sensitive from the configuration in each run. If a plain value or a plain
        null can follow a secret, put `sensitive()` around the whole expression.
      - The value lives in state. A `moved` block keeps it. Replacing the resource, or renaming it with
        no `moved` block, takes the value on offer.
