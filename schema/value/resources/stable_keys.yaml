# yaml-language-server: $schema=../../.json/resource.json
internal: true
description: |
  The state of the `stable_keys` module. It gives each element of a list a key that it keeps from run
  to run, even while other elements are unknown, and warns when it has to guess which element an
  unknown one stands for.

  The module of version 0.7 sets `digests` and `unknown_at_plan`, and reads `keys`. Later ones use
  `digest_by_position`, `unknown_positions` and `key_by_position`, because the CLI needs a great deal
  of memory to print a change to a long list. State of either form opens with the other.
hand_written: true
exactly_one_of: [[digests, digest_by_position], [unknown_at_plan, unknown_positions]]

attributes:
  digest_by_position:
    type: map(string)
    optional: true
    sensitive: true
    description: What each element is known by, under `"0"`, `"1"` and so on. Those keys must be known at plan.
  unknown_positions:
    type: string
    optional: true
    description: |
      The positions of the digests that the plan did not know, with spaces between them, from a
      `data.value_pin`. Apply gives those the keys that the plan gave them, whatever they turn out to be.
  preferred_keys:
    type: map(string)
    optional: true
    description: |
      By position, the key that an element gets if it has none yet and no other has that key. It must
      be known at plan.
  key_by_position:
    type: map(string)
    computed: true
    sensitive: true
    description: |
      The key of each element of `digest_by_position`, known at plan. It is sensitive only so that a
      plan does not print a line for each element that moves.
  guessed:
    type: bool
    computed: true
    description: Whether its last change had to guess which element an unknown one stands for.
  had_keys:
    type: bool
    computed: true
    description: Whether it held any key before its last change.
  digests:
    type: list(string)
    optional: true
    sensitive: true
    description: "`digest_by_position` as a list."
  unknown_at_plan:
    type: list(number)
    optional: true
    description: "`unknown_positions` as a list."
  keys:
    type: list(string)
    computed: true
    description: The key of each element of `digests`, known at plan.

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
