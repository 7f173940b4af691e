# yaml-language-server: $schema=../../.json/function.json
summary: Which element each key of the stable_keys module names.
internal: true
description: |
  Pairs the keys with the elements.

  `-refresh-only` and `import` plan no resource, so there the keys are those of the last apply. Each
  then goes to the element that it was stored for, and an element that has none is left out.

parameters:
  - name: digests
    type: list(string)
    description: The `digests` of `describe_elements`.
    allow_unknown: true
  - name: resource
    type: >-
      object({ digest_by_position = map(string), key_by_position = map(string),
      digests = list(string), keys = list(string) })
    description: The module's `value_stable_keys`.
    allow_unknown: true
returns: object({ by_key = map(integer) })
result_fields:
  by_key: The position of each key's element. It is unknown if the resource is.

examples:
  - config: |
      output "positions" {
        value = provider::value::stable_keys_positions(["new", "old"], {
          digest_by_position = { "0" = "old" }
          key_by_position    = { "0" = "web" }
          digests            = null
          keys               = null
        }).by_key
      }
    outputs: { positions: '{"web": 1}' }
