# yaml-language-server: $schema=../../.json/function.json
summary: States what a value will be.
subcategory: Assumptions
description: |
  Returns the value, with `expected` in place of whatever is unknown in it. Unlike `expected` alone,
  the result still depends on the resource that the value comes from, so what uses it is created after
  that resource and destroyed before it.

  The result has the value's type: for a set of strings, `["a", 1]` stands for `toset(["a", "1"])`. For
  a list, a set of strings, numbers or bools stands for its elements in sorted order.

  A `tolist`, `toset` or `tomap` of an unknown with no type has no type for its elements either, and
  the plan takes that from `expected`. A bare `[80, 443]` could stand for strings, so it leaves the
  elements unknown: write `tolist([80, 443])`. A type that turns out wrong fails the apply with
  "Provider produced inconsistent final plan".

  {{assumption_note}}

parameters:
  - name: value
    type: dynamic
    description: Any value. {{untyped_note}} Without one, Terraform plans with the type of `expected`.
    allow_null: true
    allow_unknown: true
  - name: expected
    type: dynamic
    description: |
      What it will be. Where this is unknown too, the value stays as it is. Give a null its type, as
      in `tostring(null)`.
    allow_null: true
    allow_unknown: true
returns: dynamic

examples:
  - config: |
      resource "value_promise" "role_arn" {
        value = "arn:aws:iam::123456789012:role/deploy"
      }

      locals {
        role_arn = provider::value::assume_equal(
          tostring(value_promise.role_arn.result),
          "arn:aws:iam::123456789012:role/deploy",
        )
      }

      resource "value_stash" "grant" {
        for_each = toset([local.role_arn])
      }

      output "grants" {
        value = keys(value_stash.grant)
      }
    outputs: { grants: '["arn:aws:iam::123456789012:role/deploy"]' }
