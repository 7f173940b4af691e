# yaml-language-server: $schema=../../.json/resource.json
description: |
  Refuses a change of a value. Use it for an input whose change would destroy data, such as the name
  of a database or its encryption key. To change the value on purpose, change `triggers` in the same
  run.

  A change fails the plan. If the value is unknown at plan, the check is made during apply. Read the
  value back from this resource's `value`: the plan then shows the stored one in place of the
  unknown, so nothing that is built on it is destroyed before the check. A sensitive value stays
  sensitive, and the error quotes no value.

attributes:
  value:
    type: dynamic
    optional: true
    description: The value that must not change. Null counts as a value, and so does the type.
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
        unknown, a change might be on purpose, so the plan shows it and the check is left to the
        apply, which may by then have destroyed what was built on the old value. The same holds for
        an unknown `value` when the stored one is null.
      - The stored value lives in state. A `moved` block keeps it. Removing the resource, tainting it,
        or renaming it with no `moved` block takes the current `value` with no check.
      - `-replace` does not skip the check. Nor does `destroy`, which makes an ordinary plan first:
        restore the value, or add `-refresh=false`.
