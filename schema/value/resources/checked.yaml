# yaml-language-server: $schema=../../.json/resource.json
subcategory: Assumptions
description: |
  Makes every apply check an assumption before anything is built on it. Put the call of an `assume_*`
  function in `value` and its first argument in `source`, and read the result back from `value`.

  An `assume_*` function checks its claim when the CLI calls it again during apply. The CLI skips that
  call where the plan has left nothing unknown: in a resource with no change, in a module's output when
  there is no saved plan, and on OpenTofu in some locals and counts. This resource changes whenever
  `source` is unknown, so the call is always made, and whatever reads `value` waits for it.

attributes:
  value:
    type: dynamic
    required: true
    description: The assumed value. It is as known at plan, and as sensitive, as it was given.
  source:
    type: dynamic
    required: true
    description: The raw value that the assumption is about.

examples:
  - config: |
      variable "issued_name" {
        default = "deploy"
      }

      resource "value_promise" "role" {
        value = var.issued_name
      }

      resource "value_checked" "role" {
        value  = provider::value::assume_equal(tostring(value_promise.role.result), "deploy")
        source = value_promise.role.result
      }

      resource "value_stash" "grant" {
        for_each = toset([value_checked.role.value])
      }

      output "grants" {
        value = keys(value_stash.grant)
      }
    outputs: { grants: '["deploy"]' }
    steps:
      - description: The role turns out to have another name, and the apply stops.
        variables: issued_name = "deploy-2"
        apply_error: Wrong assumption in assume_equal
      - description: With the name restored, it applies again.
        variables: issued_name = "deploy"
        outputs: { grants: '["deploy"]' }

sections:
  - title: Edges
    text: |
      - Write the function call in this block, not in another module's output, which the CLI may not
        evaluate again.
      - It stops creates and updates. An instance that the plan destroys because of the assumption may
        be gone before the check.
      - Both arguments are stored in state.
