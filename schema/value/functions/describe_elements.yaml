# yaml-language-server: $schema=../../.json/function.json
summary: What the stable_keys module needs to know about a collection.
internal: true
description: |
  Describes the elements of a collection at the moment of the call.

  | Field of the result | Meaning |
  |---|---|
  | `kind` | `list` (or tuple), `set`, `map` (or object), `unknown` if the length or the keys are unknown, or `other`. |
  | `set_elements` | For a set, its elements as a list, in the order that the other fields use. A set that is unknown but for its length has that many unknown elements. |
  | `digests` | For a list or set, a digest of each element. It is unknown unless the element is fully known. |
  | `unknown` | The positions of the elements that are not fully known. |
  | `strings` | The positions of the elements that are known strings. |

parameters:
  - name: subject
    type: object({ value = dynamic })
    description: The collection, inside an object so that OpenTofu makes the call for any value.
    allow_unknown: true
returns: >-
  object({ kind = string, set_elements = dynamic, digests = list(string), unknown = list(number),
  strings = list(number) })

examples:
  - config: |
      output "kind" {
        value = provider::value::describe_elements({ value = ["a", "b"] }).kind
      }
    outputs: { kind: list }
