# yaml-language-server: $schema=../../.json/resource.json
description: |
  Refuses a change of a value. Use it for an input whose change would destroy data, such as the name
  of a database or its encryption key. To change the value on purpose, change `triggers` in the same
  run.

  A change fails the plan. So does a value that is unknown at plan, since the apply would replace what
  it comes from, such as a key, before it could compare. The first value may be unknown.

  Read the value back from this resource's `value`. A sensitive value stays sensitive, and the messages
  quote no value.

attributes:
  value:
    type: dynamic
    optional: true
    description: The value that must not change. Null counts as a value, and so does the type.
  refuse_unknown:
    type: bool
    optional: true
    description: |
      True unless set. With `false`, a plan that cannot make the check warns, and the apply makes it.
      The plan then shows the stored value in place of the unknown, so nothing that is built on it is
      destroyed before the check.
  triggers:
    type: dynamic
    optional: true
    starts_afresh: true
    description: Any value. In a run that changes it, `value` may change too.
  checked:
    type: bool
    description: Shows in a plan whether the check is left to the apply.
    rule: { freeze: value }
    must_be_known:
      switch: refuse_unknown
      summary: Immutable value may change
      detail: >-
        Only the apply can tell whether `value` changes while `triggers` stays. By then it may have
        destroyed what the value comes from, such as a key that is replaced. Undo the change that makes
        it unknown. To change the value on purpose, change `triggers` to a known value in the same run.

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
        unknown, a plan in which `value` differs fails. With `refuse_unknown = false` it shows the
        change instead, and the apply may destroy what was built on the old value before it checks.
        With that setting, the same holds for an unknown `value` while the stored one is null.
      - The stored value lives in state. A `moved` block keeps it. Removing the resource, tainting it,
        or renaming it with no `moved` block takes the current `value` with no check.
      - `-replace` and `replace_triggered_by` do not skip the check. They discard the stored value, so
        the plan fails if it cannot make the check itself.
      - `destroy` makes an ordinary plan first, and so checks too: restore the value, or add
        `-refresh=false`.
