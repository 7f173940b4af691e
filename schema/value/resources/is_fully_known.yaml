# yaml-language-server: $schema=../../.json/resource.json
description: |
  Tells whether a value and everything inside it is known at plan, and keeps that answer through
  apply. A null is known.

  {{seedless_note}}
version: 1
hand_written: true

attributes:
  value: { use: tested_argument }
  guid_seed: { use: guid_seed }
  proposed_unknown: { use: proposed_unknown }
  result: { use: answer }

examples:
  - config: |
      resource "value_unknown_proposer" "this" {}

      resource "value_promise" "id" {
        value = "i-123"
      }

      resource "value_is_fully_known" "server" {
        value            = { name = "web", id = value_promise.id.result }
        guid_seed        = "server"
        proposed_unknown = value_unknown_proposer.this.value
      }

      output "fully_known" {
        value = value_is_fully_known.server.result
      }
    outputs: { fully_known: false }
    settles: false

sections:
  - { title: Provider Metadata, text: "{{provider_metadata}}" }
  - { title: From Plan to Apply, text: "{{carrying}}" }
