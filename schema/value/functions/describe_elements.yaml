# yaml-language-server: $schema=../../.json/function.json
summary: What the stable_keys module needs to know about a collection.
internal: true
description: |
  Describes the elements of a collection at the moment of the call.

  | Field of the result | Meaning |
  |---|---|
  | `kind` | `list` (or tuple), `set`, `map` (or object), `unknown` if the length or the keys are unknown, or `other`. |
  | `set_elements` | For a set, its elements as a list, in the order that the other fields use. A set that is unknown but for its length has that many unknown elements. |
  | `digests` | For a list or set, a digest of each element, with spaces between. It is unknown unless all are fully known. |
  | `digests_now` | The same, with `?` for each element that is not fully known. |
  | `has_unknown` | Whether there is such an element. |
  | `strings` | With `key_by_value`, the positions of the elements that are known strings. |
  | `unknown_settings` | The names of the settings that are unknown, for a message, or `""`. |

parameters:
  - name: inputs
    type: object({ value = dynamic, key_by_value = bool, strict = bool })
    description: The module's inputs.
    allow_unknown: true
returns: >-
  object({ kind = string, set_elements = dynamic, digests = string, digests_now = string,
  has_unknown = bool, strings = list(number), unknown_settings = string })

examples:
  - config: |
      output "kind" {
        value = provider::value::describe_elements({ value = ["a", "b"], key_by_value = false, strict = true }).kind
      }
    outputs: { kind: list }
