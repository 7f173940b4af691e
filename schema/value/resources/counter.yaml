# yaml-language-server: $schema=../../.json/resource.json
description: |
  Counts the changes of `triggers`. Use it for a build number, a name suffix, or an argument such as
  `password_wo_version` that has to go up whenever something else changes.
import: { into: result, adopts: [triggers], example_id: "7" }

attributes:
  triggers:
    type: dynamic
    optional: true
    description: Any value. Each change of it adds one to `result`.
  result:
    type: integer
    description: The count.
    rule:
      generate: counter
      renew: { on_change: [triggers] }

examples:
  - config: |
      variable "script" {
        default = "echo hello"
      }

      resource "value_counter" "revision" {
        triggers = var.script
      }

      output "name" {
        value = "worker-v${value_counter.revision.result}"
      }
    outputs: { name: worker-v1 }
    steps:
      - description: Change the script.
        variables: script = "echo goodbye"
        outputs: { name: worker-v2 }
      - description: Going back to the first script is a change too.
        variables: script = "echo hello"
        outputs: { name: worker-v3 }

sections:
  - title: Adopting a count
    text: |
      To go on from a number that is in use, import it: the id is the count.
  - title: Edges
    text: |
      - While `triggers` is unknown, so is `result`. The CLI then plans a change for whatever uses
        `result`, even if `triggers` turns out the same and the count stays.
      - The count lives in state. A `moved` block keeps it. Replacing the resource, or renaming it
        with no `moved` block, starts again at 1.
      - A change counts once it is applied here, even if a resource that uses `result` then fails.
        The next apply goes on with the same number.
