# yaml-language-server: $schema=../../.json/resource.json
description: |
  Tells whether a file or directory exists at plan, and keeps that answer through apply, even if the
  apply creates or removes it. If the answer did not reach the apply, it looks again.
hand_written: true

attributes:
  path:
    type: string
    required: true
    description: |
      Absolute, or relative to the root module. Links are followed. A path below a plain file does not
      exist, and one that cannot be examined is an error.
  guid_seed: { use: guid_seed }
  proposed_unknown: { use: proposed_unknown, type: bool }
  exists:
    type: bool
    computed: true
    description: Whether something was there. Known at plan if `path` is, and otherwise settled at apply.

examples:
  - config: |
      resource "value_unknown_proposer" "this" {}

      resource "value_os_path" "overrides" {
        path             = "${path.module}/overrides.json"
        guid_seed        = "overrides"
        proposed_unknown = value_unknown_proposer.this.value
      }

      output "has_overrides" {
        value = value_os_path.overrides.exists
      }
    outputs: { has_overrides: false }
    settles: false

sections:
  - { title: Provider Metadata, text: "{{provider_metadata}}" }
  - { title: From Plan to Apply, text: "{{carrying}}" }
