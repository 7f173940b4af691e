# yaml-language-server: $schema=../../.json/resource.json
description: |
  Keeps the first value that was not null, and ignores later ones until `triggers` changes. Use it to
  pin something that is looked up anew in each run, such as the newest image or the list of
  availability zones.

  Once it holds a value, `result` is known at plan even when `value` is not, so it can drive `count`
  and `for_each`.

  The CLI does not tell a provider what is sensitive, so plans print `result`. Do not pass it a secret.

attributes:
  value:
    type: dynamic
    optional: true
    description: The value on offer.
  triggers:
    type: dynamic
    optional: true
    starts_afresh: true
    description: Any value. Change it to take the current `value`.
  result:
    type: dynamic
    description: What is kept, or null while there is nothing.
    rule: { first: value }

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
        value = value_first.zones.result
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
  - title: Edges
    text: |
      - `result` stays as it is when the thing that it names is replaced or destroyed. To follow that
        thing, put its id in `triggers`.
      - While `triggers` is unknown, so is `result`.
      - The value lives in state. A `moved` block keeps it. Replacing the resource, or renaming it with
        no `moved` block, takes the current `value`.
