# yaml-language-server: $schema=../../.json/resource.json
subcategory: Parts of the modules
description: |
  Gives each element of a list a key that it keeps from run to run, even while other elements are
  unknown. {{stable_keys_part}}
hand_written: true

attributes:
  digests:
    type: list(string)
    required: true
    sensitive: true
    description: What each element is known by. The length must be known at plan.
  unknown_at_plan:
    type: list(number)
    required: true
    description: |
      The positions of the digests that the plan did not know, from a `data.value_pin`. Apply gives
      those the keys that the plan gave them, whatever they turn out to be.
  preferred_keys:
    type: map(string)
    optional: true
    description: By position, the key that an element gets if it has none yet and no other has that key.
  keys:
    type: list(string)
    computed: true
    description: The key of each element, in the order of `digests`. Known at plan.

examples:
  - config: |
      resource "value_stable_keys" "subnets" {
        digests         = [sha256("subnet-a"), sha256("subnet-b")]
        unknown_at_plan = []
      }

      output "keys" {
        value = value_stable_keys.subnets.keys
      }
    outputs: { keys: '["0", "1"]' }
