# yaml-language-server: $schema=../../.json/function.json
summary: What the last_known module sees in its inputs.
internal: true
description: |
  Looks at the module's inputs at the moment of the call.

  Returns the `value` as text, a `snapshot` for the module to pin, and `facts` that need no pin, all for
  `value_sensitive_memory` and `last_known_answer`. `reason` tells a reviewer why the value cannot be used.

parameters:
  - name: inputs
    type: >-
      object({ value = dynamic, sensitive_entries = dynamic, initial = dynamic,
      initial_has_secret = bool, wait_for = list(bool), per_entry = bool, pass_unknown = bool,
      tolerate_depends_on = bool, timestamp = string })
    description: |
      The module's inputs, and what only HCL can tell about them. `sensitive_entries` has an attribute
      for each entry that holds a secret: the keys of its sensitive fields, or null if it is sensitive
      itself. If it is null or cannot be read, the whole value counts as secret.
      `timestamp` is `timestamp()`, which is unknown at plan and known at apply.
    allow_unknown: true
returns: object({ value = string, snapshot = string, facts = dynamic, reason = string })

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
      }

      output "value" {
        value = local.observed.value
      }
    outputs: { value: '{"value":"a","type":"string"}' }
