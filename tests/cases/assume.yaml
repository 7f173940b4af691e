# The assume functions. Each output is known at plan, and the harness checks that apply repeats it.

assumptions make things known and compose:
  needs: "1.8"
  config: |
    resource "value_promise" "up" {
      value = {
        id   = "vpc-${local.revision}"
        long = format("%01200d!", 0)
        list = tolist(["a", "b"])
        set  = toset(["a", "b"])
        map  = tomap({ a = "x", b = "y" })
      }
    }
    locals {
      up = value_promise.up.result
      id = provider::value::assume_not_null(provider::value::assume_prefix(local.up.id, "vpc-"))

      list  = provider::value::assume_length(tolist(local.up.list), 2, 2)
      some  = provider::value::assume_length(provider::value::assume_length(toset(local.up.set), 1, null), 0, 5)
      pair  = provider::value::assume_length(toset([local.id, "${local.id}2"]), 2, 2)
      keyed = provider::value::assume_keys(provider::value::assume_length(tomap(local.up.map), 1, 2), toset(["b", "a"]))
      arn   = provider::value::assume_equal(local.id, "vpc-${local.revision}")
    }
    module "not_ours" {
      source = "./not_ours"
      id     = local.id
    }
    resource "value_stash" "each" {
      for_each = local.keyed
      value    = each.value
    }
    resource "value_stash" "whole" {
      value = [local.id, local.list, local.some, local.pair, local.keyed]
    }
    resource "terraform_data" "dependent" { triggers_replace = local.arn }
    output "strings" {
      value = [
        module.not_ours.count, local.id != "", startswith(local.id, "vpc-"), local.arn,
        provider::value::assume_prefix(local.up.id, "v") != "",
        startswith(provider::value::assume_prefix(local.up.long, format("%01200d", 0)), "000"),
        startswith(provider::value::assume_not_null("id-${local.id}"), "id-"),
      ]
    }
    output "lengths" { value = [length(local.list), length(local.some) > 0, length(local.some) < 6, length(local.pair)] }
    output "keys" { value = keys(value_stash.each) }
    output "types_are_kept" {
      value = alltrue([
        provider::value::assume_equal(toset([local.id]), [local.arn]) == toset([local.arn]),
        provider::value::assume_equal(tomap(local.up.map), { a = "x", b = "y" }) == tomap({ a = "x", b = "y" }),
        provider::value::assume_equal(tolist([1]), ["1"]) == tolist([1]),
        provider::value::assume_length(["a", 1], 2, null) == ["a", 1],
        provider::value::assume_keys({ a = 1, b = "b" }, ["a", "b"]) == { a = 1, b = "b" },
        provider::value::assume_prefix(tostring(null), "a") == null,
      ])
    }
    output "unknown_arguments_wait" {
      value = [
        provider::value::assume_prefix("vpc-${local.revision}", local.id),
        provider::value::assume_length(["a", "b"], length(local.up.list), null),
        provider::value::assume_keys({ a = 1, b = 2 }, tolist(local.up.list)),
        provider::value::assume_equal("vpc-${local.revision}", local.id),
      ]
    }
    output "stays_secret" { value = issensitive(provider::value::assume_not_null([sensitive("a"), local.id])) }
  steps:
    - given:
        locals: { revision: "1" }
        files:
          not_ours/main.tf: |
            variable "id" { type = string }
            resource "terraform_data" "x" { count = var.id != null ? 1 : 0 }
            output "count" { value = length(terraform_data.x) }
      plan: { validate: true }
      apply:
        order: [[create value_promise.up, create terraform_data.dependent]]
        outputs:
          strings: [1, true, true, vpc-1, true, true, true]
          lengths: [2, true, true, 2]
          keys: [a, b]
          types_are_kept: true
          unknown_arguments_wait: [vpc-1, [a, b], { a: 1, b: 2 }, vpc-1]
          stays_secret: true
    - given: { locals: { revision: "2" } }
      plan: { actions: { terraform_data.dependent: "delete,create", 'value_stash.each["a"]': update } }

a wrong assumption fails at the latest during apply:
  needs: "1.8"
  config: |
    resource "value_promise" "up" {
      value = { none = tostring(null), id = "hunter2", list = tolist(["hunter2"]), map = tomap({ a = "hunter2" }) }
    }
    locals { up = value_promise.up.result }
    resource "value_stash" "a" { value = provider::value::assume_not_null(tostring(local.up.none)) }
    resource "value_stash" "b" { value = provider::value::assume_prefix(sensitive(local.up.id), "vpc-") }
    resource "value_stash" "c" { value = provider::value::assume_length(tolist(local.up.list), 2, 2) }
    resource "value_stash" "d" { value = provider::value::assume_keys(tomap(local.up.map), ["a", "b"]) }
    resource "value_stash" "e" { value = provider::value::assume_keys(tomap(local.up.map), []) }
    resource "value_stash" "f" { value = provider::value::assume_equal(tolist(local.up.list), ["other"]) }
  steps:
    - apply:
        error: &wrong
          - "Wrong assumption in assume_not_null: value is null"
          - "Wrong assumption in assume_prefix: value does not start with the prefix"
          - "Wrong assumption in assume_length: value has fewer elements than assumed"
          - 'Wrong assumption in assume_keys: value["b"] is missing'
          - 'Wrong assumption in assume_keys: value["a"] is not among the assumed keys'
          - "Wrong assumption in assume_equal: value[0] is not the expected value"
    - plan: { error: *wrong, hides: [hunter2] }

a bad argument, or a contradiction with what is known, fails the plan:
  needs: "1.8"
  config: |
    locals { list = split(",", local.u) }
    resource "value_stash" "a" { value = provider::value::assume_length(local.list, -1, null) }
    resource "value_stash" "b" { value = provider::value::assume_length(local.list, 1, 1e18) }
    resource "value_stash" "c" { value = provider::value::assume_length(local.list, 2, 1) }
    resource "value_stash" "d" { value = provider::value::assume_length(local.u, 1, 1) }
    resource "value_stash" "e" { value = provider::value::assume_keys({}, [null]) }
    resource "value_stash" "f" { value = provider::value::assume_prefix("id-${local.u}", "vpc-") }
    resource "value_stash" "g" { value = provider::value::assume_equal(["a", local.u], ["b", "a"]) }
  steps:
    - plan:
        error:
          - "Invalid argument to assume_length: `min` must be a whole number from 0 to 100000"
          - "Invalid argument to assume_length: `max` must be a whole number from 0 to 100000"
          - "Invalid argument to assume_length: `max` is less than `min`"
          - "assume_length: value is of type string, not a list, set or map"
          - "Invalid argument to assume_keys: `keys` holds a null"
          - "assume_prefix: value does not start with the prefix"
          - "assume_equal: value[0] is not the expected value"

an unknown of unknown type takes keys and a value on Terraform:
  needs: { terraform: "1.8", opentofu: never }
  config: |
    resource "value_promise" "map" { value = tomap({ a = "x" }) }
    resource "value_promise" "id" { value = "i-1" }
    resource "value_stash" "each" { for_each = provider::value::assume_keys(value_promise.map.result, ["a"]) }
    output "id" { value = provider::value::assume_equal(value_promise.id.result, "i-1") }
    output "length" { value = length(provider::value::assume_length(value_promise.map.result, 1, 1)) }
  steps:
    - plan: { unknown: [length] }
      apply: { outputs: { id: i-1, length: 1 } }
