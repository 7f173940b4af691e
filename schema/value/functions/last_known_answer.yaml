# yaml-language-server: $schema=../../.json/function.json
summary: What the last_known module hands on.
internal: true
description: |
  Chooses between the value, `initial` and a stand-in.

  | Field of the result | Meaning |
  |---|---|
  | `choice` | `value`, `initial` or `stand_in`. It is unknown if that depends on a memory that is not in state yet. |
  | `pending` | Whether the choice is anything but `value`. |
  | `stand_in` | The stand-in, taken apart so that the module can mark its sensitive parts. Its `is_allowed` is false if the module must fail the plan, and its `refusal` then says why. |
  | `warnings` | The warning that the plan should give, if any. |

parameters:
  - name: inputs
    type: >-
      object({ facts = dynamic, snapshot = string,
      memory = object({ decision = string, stand_in = string, result = string, pending = bool }) })
    description: |
      The `facts` and the pinned `snapshot` of `last_known_observe`, and the module's
      `value_sensitive_memory`.
    allow_unknown: true
returns: >-
  object({ choice = string, pending = bool, stand_in = dynamic,
  warnings = list(object({ summary = string, detail = string })) })

examples:
  - config: |
      locals {
        observed = provider::value::last_known_observe({
          value               = "a"
          sensitive_entries   = {}
          initial             = null
          initial_has_secret  = false
          wait_for            = []
          per_entry           = false
          pass_unknown        = false
          tolerate_depends_on = false
          timestamp           = timestamp()
        })
        answer = provider::value::last_known_answer({
          facts    = local.observed.facts
          snapshot = local.observed.snapshot
          memory   = { decision = "use_value", stand_in = null, result = null, pending = false }
        })
      }

      output "choice" {
        value = local.answer.choice
      }
    outputs: { choice: value }
