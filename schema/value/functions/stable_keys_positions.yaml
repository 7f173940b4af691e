# yaml-language-server: $schema=../../.json/function.json
summary: Which element each key of the stable_keys module names.
internal: true
description: |
  Gives the key of the element at each position.

  `-refresh-only` and `import` plan no resource, so there the keys are those of the last apply. Each
  then goes to the element that it was stored for, and an element that has none gets a null.

parameters:
  - name: digests_now
    type: string
    description: From `describe_elements`.
  - name: resource
    type: object({ digests = string, keys = string })
    description: The module's `value_stable_keys`.
    allow_unknown: true
returns: object({ keys = string })
result_fields:
  keys: A JSON list. It is unknown if the resource is.

examples:
  - config: |
      output "keys" {
        value = jsondecode(provider::value::stable_keys_positions("new old", {
          digests = "old"
          keys    = jsonencode(["web"])
        }).keys)
      }
    outputs: { keys: '[null, "web"]' }
