# yaml-language-server: $schema=../../.json/resource.json
description: |
  Tells whether a value is known at plan or "(known after apply)", and keeps that answer through
  apply. Only the top level counts, so a list with an unknown element is known. A null is known.

  {{seedless_note}}
version: 1
hand_written: true
also_written_to: docs/is_known.md

attributes:
  value: { use: tested_argument }
  guid_seed: { use: guid_seed }
  proposed_unknown: { use: proposed_unknown }
  result: { use: answer }

examples:
  - config: |
      terraform {
        provider_meta "value" {
          guid_seed_addition = "{workdir}/example"
        }
      }

      resource "value_unknown_proposer" "this" {}

      # Stands for anything that is known only after apply.
      resource "value_promise" "id" {
        value = "i-123"
      }

      resource "value_is_known" "id" {
        value            = value_promise.id.result
        guid_seed        = "id"
        proposed_unknown = value_unknown_proposer.this.value
      }

      output "known" {
        value = value_is_known.id.result
      }
    outputs: { known: false }
    settles: false

sections:
  - { title: Provider Metadata, text: "{{provider_metadata}}" }
  - { title: From Plan to Apply, text: "{{carrying}}" }
