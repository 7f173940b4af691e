# yaml-language-server: $schema=../../.json/resource.json
description: |
  Keeps the first value that was not null, and ignores later ones until `triggers` changes. Use it to
  pin something that is looked up anew in each run, such as the newest image or the list of
  availability zones.

  Once it holds a value, `result` is known at plan even when `value` is not, so it can drive `count`
  and `for_each`. A later `value`, even `timestamp()`, plans no change, so nothing that reads `result`
  is put off or replaced.

  The CLI does not tell a provider what is sensitive, so plans print `result`. Do not pass it a secret.
hand_written: true
import: { example_id: '["eu-1a", "eu-1b"]' }

attributes:
  value:
    type: dynamic
    optional: true
    computed: true
    description: The value on offer. State keeps the earliest one here for good, so read `result`.
  triggers:
    type: dynamic
    optional: true
    description: Any value. Change it to take the current `value`.
  result:
    type: dynamic
    computed: true
    description: |
      What is kept, or null while there is nothing. It is unknown at plan while `triggers` is, and when
      it is about to take a `value` that is not fully known.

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
  - title: Adopting a value
    text: |
      To keep a value that is in use, import it: the id is the value as JSON, such as
      `jsonencode("ami-123")`. Arrays become tuples, as with `jsondecode`. {{imported_triggers}}
  - title: Edges
    text: |
      - `result` stays as it is when the thing that it names is replaced or destroyed. To follow that
        thing, put its id in `triggers`.
      - The value lives in state. A `moved` block keeps it. Replacing the resource, or renaming it with
        no `moved` block, takes the current `value`.
