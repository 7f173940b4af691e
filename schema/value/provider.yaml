# yaml-language-server: $schema=../.json/provider.json
description: |
  Tools for values that are "(known after apply)". Start with the guide *Unknown values*, or let the
  `tf-unknowns` command find the cause and name the remedy.

  - The `assume_*` functions, with `value_checked`, make a `count` or `for_each` over such a value plan
    in one apply. `known_or` gives a provider block a fallback.
  - The module `stable_keys` gives keys to a list of new ids, `last_known` plans with the value from the
    last apply, and `is_known` tells whether a value is known. Each has a guide.
  - `value_first`, `value_immutable`, `value_counter`, `value_memory` and `value_secret_version` keep,
    guard and count values from one run to the next.

  It takes the place of `pseudo-dynamic/value` 0.5.5, whose configurations and state it reads.
hand_written: true
offline: true

attributes:
  guid_seed_addition:
    use: guid_seed_addition
    description: Added to the `guid_seed` of every resource that uses this provider configuration. {{workdir_note}}
  plan_record_dir:
    type: string
    optional: true
    length: { min: 1 }
    description: |
      The folder in which answers wait between plan and apply. Defaults to `VALUE_PLAN_RECORD_DIR`,
      or else to `value-plan-records` in the CLI's data directory (`TF_DATA_DIR`, or `.terraform`).

meta:
  guid_seed_addition:
    use: guid_seed_addition

examples:
  - config: |
      # Stands for a resource whose id is known only after apply.
      resource "value_promise" "key" {
        value = "key-123"
      }

      resource "value_checked" "key_id" {
        value  = provider::value::assume_not_null(tostring(value_promise.key.result))
        source = value_promise.key.result
      }

      resource "value_stash" "grant" {
        count = value_checked.key_id.value != null ? 1 : 0
      }

      output "grants" {
        value = length(value_stash.grant)
      }
    outputs: { grants: 1 }
  - title: The provider block
    config: |
      # The block is optional, and only `value_is_known` and its kin use its settings.
      provider "value" {
        plan_record_dir    = "../plan-records"
        guid_seed_addition = "{workdir}"
      }

      resource "value_unknown_proposer" "this" {}

      resource "value_is_known" "greeting" {
        value            = "hello"
        guid_seed        = "greeting"
        proposed_unknown = value_unknown_proposer.this.value
      }

      output "known" {
        value = value_is_known.greeting.result
      }
    outputs: { known: true }
    settles: false
