# yaml-language-server: $schema=../../.json/resource.json
description: |
  Refuses a change of a value. Use it for an input whose change would destroy data, such as the name
  of a database or its encryption key. To change the value on purpose, change `triggers` in the same
  run.

  A change fails the plan. If the value is unknown at plan, the plan warns and the check is made
  during apply. Read the value back from this resource's `value`: the plan then shows the stored one
  in place of the unknown, so nothing that is built on it is destroyed before the check. What the value
  *comes from* is replaced before the check, so to guard the id of a key, set `refuse_unknown`.

  A sensitive value stays sensitive, and the messages quote no value.
hand_written: true

attributes:
  value:
    type: dynamic
    optional: true
    description: The value that must not change. Null counts as a value, and so does the type.
  refuse_unknown:
    type: bool
    optional: true
    description: With `true`, a plan that would leave the check to the apply fails, and does not just warn.
  triggers:
    type: dynamic
    optional: true
    starts_afresh: true
    description: Any value. In a run that changes it, `value` may change too.
  checked:
    type: bool
    description: Shows in a plan whether the check is left to the apply.
    rule: { freeze: value }

examples:
  - config: |
      variable "database_name" {
        default = "orders"
      }

      variable "generation" {
        default = 1
      }

      resource "value_immutable" "database_name" {
        value    = var.database_name
        triggers = var.generation
      }

      output "database_name" {
        value = value_immutable.database_name.value
      }
    outputs: { database_name: orders }
    steps:
      - description: Someone changes the name by mistake.
        variables: database_name = "order"
        error: Immutable value changed
      - description: To change it on purpose, change `triggers` too.
        variables: |
          database_name = "sales"
          generation    = 2
        outputs: { database_name: sales }

sections:
  - title: Edges
    text: |
      - Keep `triggers` known at plan, for example a number that you raise by hand. While it is
        unknown, a change might be on purpose, so the plan shows the change and warns. The apply may
        destroy what was built on the old value before it checks. The same holds for an unknown `value`
        when the stored one is null. `refuse_unknown` stops both at plan.
      - The stored value lives in state. A `moved` block keeps it. Removing the resource, tainting it,
        or renaming it with no `moved` block takes the current `value` with no check.
      - `-replace` and `replace_triggered_by` do not skip the check. They discard the stored value, so
        the plan fails if it cannot make the check itself.
      - `destroy` makes an ordinary plan first, and so checks too: restore the value, or add
        `-refresh=false`.
