# yaml-language-server: $schema=../.json/provider.json
description: |
  Asks at plan time whether a value is "(known after apply)", and keeps that answer through apply.
  Its `assume_*` functions make a `count` or `for_each` over such a value plan in one apply. It also
  stores, delays and remembers values of any type.

  It takes the place of `pseudo-dynamic/value` 0.5.5, whose configurations and state it reads.
hand_written: true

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
      # The block is optional. This one lets several projects share one record folder.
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
