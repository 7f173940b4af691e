# yaml-language-server: $schema=../../.json/resource.json
internal: true
description: |
  The state of the `stable_keys` module. It gives each element of a list a key that it keeps from run
  to run, even while other elements are unknown.

  Its lists are held as strings, which the CLI handles much faster.
version: 1
upgrade: hand_written
hand_written: true

attributes:
  digests:
    type: string
    required: true
    sensitive: true
    description: What each element is known by, with spaces between. It is unknown while any element is.
  digests_at_plan:
    type: string
    required: true
    sensitive: true
    description: |
      The same through a pin, with `?` for each element that the plan did not know, or `""` if it knew
      all. Apply gives those elements the keys that the plan gave them, whatever they turn out to be.
  preferred_keys:
    type: map(string)
    optional: true
    description: |
      By position, the key that an element gets if it has none yet and that key is free. It must be
      known at plan.
  strict:
    type: bool
    default: true
    description: The module's input of that name.
  is_set:
    type: bool
    default: false
    description: Whether the elements are those of a set, whose order means nothing.
  keys:
    type: string
    computed: true
    sensitive: true
    description: The key of each element, as a JSON list. It is sensitive only to keep plans short.
  next_number:
    type: integer
    computed: true
    description: The lowest number that may become a new key.
  refusal:
    type: string
    computed: true
    description: Why the module must fail this plan, or `""`.

examples:
  - config: |
      resource "value_stable_keys" "subnets" {
        digests         = "a b"
        digests_at_plan = ""
      }

      output "keys" {
        value = jsondecode(nonsensitive(value_stable_keys.subnets.keys))
      }
    outputs: { keys: '["0", "1"]' }
