# yaml-language-server: $schema=../../.json/function.json
summary: A fallback while a value is not fully known, for provider blocks.
description: |
  Returns `fallback` while any part of `value` is unknown, and otherwise `value`. Use it for a provider
  that cannot be configured with an unknown, such as the endpoint of a cluster that the same run
  creates or replaces. The provider plans with the fallback, and applies with the real value, whether
  or not the plan is saved.

  Write the call in the provider block itself. An apply with no saved plan does not evaluate a module's
  output again, so there the fallback would stay. In a resource's argument the change of value fails the
  apply with "Provider produced inconsistent final plan".

parameters:
  - name: value
    type: dynamic
    description: Any value. A null is known. {{untyped_note}}
    allow_null: true
    allow_unknown: true
  - name: fallback
    type: dynamic
    description: |
      What to plan with. The provider refreshes its resources with it, so give an endpoint that works,
      such as the `result` of the `last_known` module, or one that is never called. Give a null its type.
    allow_null: true
    allow_unknown: true
returns: dynamic

examples:
  - config: |
      resource "value_promise" "folder" {
        value = "records"
      }

      # In real use, the host of a Kubernetes or database provider.
      provider "value" {
        alias           = "late"
        plan_record_dir = provider::value::known_or(tostring(value_promise.folder.result), "unused")
      }

      resource "value_stash" "inside" {
        provider = value.late
        value    = "applied"
      }

      output "inside" {
        value = value_stash.inside.value
      }
    outputs: { inside: applied }
