# yaml-language-server: $schema=../../.json/resource.json
description: A list of strings in random order, or a random choice from it.
hand_written: true

attributes:
  keepers: { use: keepers }
  input: { type: list(string), required: true, forces_replacement: true, description: The strings to shuffle. }
  result_count:
    type: integer
    optional: true
    range: { min: 0, max: 100000 }
    forces_replacement: true
    description: |
      How many strings to give; by default, as many as `input` has. Past that, further shuffles of
      `input` follow the first. An empty `input` always gives an empty result.
  seed: { use: seed }
  result: { use: drawn, type: list(string), description: The shuffled strings. A plan knows how many there are. }
  id:
    type: string
    never_null: true
    # Unknown in a replacement, so that whatever is keyed on it is replaced too.
    rule: { constant: "-", known: after_apply }
    description: Kept for old configurations.

examples:
  - config: |
      resource "random_shuffle" "zones" {
        input        = ["north", "east", "south", "west"]
        result_count = 2
      }

      # The length of the result is known at plan, so it can decide a count.
      resource "random_pet" "server" {
        count  = length(random_shuffle.zones.result)
        prefix = random_shuffle.zones.result[count.index]
      }

      output "servers" {
        value = length(random_pet.server)
      }
    outputs: { servers: 2 }
