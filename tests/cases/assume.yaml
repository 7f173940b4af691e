# The assume functions, `value_checked` and `known_or`. Each output is known at plan, and the harness checks that apply repeats it.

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
          - "Wrong assumption in assume_keys: value lacks assumed key number 2"
          - "Wrong assumption in assume_keys: value has a key that is not among the assumed ones"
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

no message shows a key of a secret:
  needs: "1.8"
  config: |
    locals { secret = sensitive({ hunter2 = { hunter3 = "a" } }) }
    locals { other = sensitive({ hunter2 = { hunter3 = "b" } }) }
    resource "value_stash" "a" { value = provider::value::assume_equal(local.secret, local.other) }
    resource "value_stash" "b" { value = provider::value::assume_equal(local.secret, {}) }
    resource "value_stash" "c" { value = provider::value::assume_equal({}, local.secret) }
    resource "value_stash" "d" { value = provider::value::assume_keys(local.secret, []) }
    resource "value_stash" "e" { value = provider::value::assume_keys({}, keys(local.secret)) }
  steps:
    - plan:
        error: ["value[*][*] is not the expected value", does not have the expected keys, not among the assumed, lacks assumed key]
        hides: [hunter]

what the CLI cannot tell stays unknown, and types agree at apply:
  needs: "1.8"
  config: |
    resource "value_promise" "up" { value = { id = "a", none = tostring(null), strings = tolist(["1", "2"]), numbers = tolist([1, 2]) } }
    locals { up = value_promise.up.result }
    resource "value_stash" "strings" { value = provider::value::assume_equal(tolist(local.up.strings), [1, 2]) }
    resource "value_stash" "none" { value = provider::value::assume_equal(tostring(local.up.none), tostring(null)) }
    output "empty_prefix" { value = provider::value::assume_prefix(local.up.id, "") != "" }
    output "at_least" { value = length(provider::value::assume_length(tolist(local.up.strings), 1, null)) >= 1 }
    output "strings" { value = value_stash.strings.value }
    output "numbers" { value = provider::value::assume_equal(tolist(local.up.numbers), tolist([1, 2])) }
    output "from_set" { value = provider::value::assume_equal(tolist(local.up.strings), toset(["2", "1"])) }
    output "is_null" { value = value_stash.none.value == null }
  steps:
    - plan: { unknown: [empty_prefix, at_least, strings] }
      apply: { outputs: { strings: ["1", "2"], numbers: [1, 2], from_set: ["1", "2"], is_null: true } }

a null with no type is refused on Terraform only:
  needs: "1.8"
  config: |
    resource "value_stash" "x" { count = provider::value::assume_not_null(null) != null ? 1 : 0 }
  steps:
    - { only_on: terraform, plan: { error: [value is null] } }
    - { only_on: opentofu, plan: { error: [Invalid count argument] } }

a wrong assumption says how to destroy:
  needs: "1.8"
  config: |
    resource "value_promise" "up" { value = tolist(range(local.n)) }
    locals { list = provider::value::assume_length(tolist(value_promise.up.result), 2, 2) }
    resource "value_stash" "each" {
      count = length(local.list)
      value = local.list[count.index]
    }
  steps:
    - given: { locals: { n: "2" } }
    - given: { locals: { n: "3" } }
      apply: { error: [has more elements than assumed] }
    - plan: { args: [-destroy], error: [destroy with -refresh=false] }
    - plan: { args: [-destroy, -refresh=false] }
      apply: { state_lacks: [value_stash] }
      next_plan: { changes: resources }

checked stops any apply before something is built on a wrong assumption:
  needs: "1.8"
  config: |
    module "role" {
      source = "./role"
      issued = local.issued
    }
    locals { name = module.role.name }
    resource "value_stash" "unchanged" { value = local.name }
    resource "value_stash" "keyed" { for_each = toset(local.builds ? [local.name] : []) }
    resource "value_stash" "counted" { count = local.builds && local.name == "guess" ? 1 : 0 }
    resource "value_stash" "indirect" {
      count = local.builds ? 1 : 0
      value = value_stash.unchanged.value
    }
    output "known_at_plan" { value = [local.name, module.role.is_set] }
  steps:
    - given:
        locals: { issued: '"guess"', builds: "false" }
        files:
          role/main.tf: |
            variable "issued" {}
            resource "value_promise" "up" { value = var.issued }
            resource "value_checked" "name" {
              value  = provider::value::assume_equal(tostring(value_promise.up.result), "guess")
              source = value_promise.up.result
            }
            resource "value_checked" "secret" {
              value  = sensitive("hunter2")
              source = value_promise.up.result
            }
            resource "value_checked" "set" {
              value  = provider::value::assume_not_null(tostring(value_promise.up.result))
              source = value_promise.up.result
            }
            output "name" { value = value_checked.name.value }
            output "is_set" { value = value_checked.set.value != null }
            resource "value_stash" "user" { value = value_checked.secret.value }
      plan: { hides: [hunter2] }
    - given: { locals: { issued: '"other"', builds: "true" } }
      plan: { actions: { value_stash.unchanged: no-op, "value_stash.indirect[0]": create } }
      apply: { error: [Wrong assumption in assume_equal], state_lacks: ['"keyed"', '"counted"', '"indirect"'] }
    - given: { locals: { issued: '"guess"', builds: "true" } }
      apply: { state_holds: ['"keyed"', '"counted"', '"indirect"'] }

known_or gives a provider the new endpoint of a replaced cluster:
  needs: "1.8"
  config: |
    module "cluster" {
      source   = "./cluster"
      revision = local.revision
    }
    provider "fixture" {
      folder = provider::value::known_or(module.cluster.endpoint, "one")
    }
    resource "fixture_file" "inside" {
      count   = local.revision == "one" ? 1 : 2
      name    = "${count.index}.txt"
      content = "applied"
    }
  steps:
    - given:
        locals: { revision: '"one"' }
        files:
          one/.keep: ""
          two/0.txt: applied
          cluster/main.tf: |
            variable "revision" {}
            resource "terraform_data" "cluster" {
              input            = var.revision
              triggers_replace = var.revision
            }
            output "endpoint" { value = tostring(terraform_data.cluster.output) }
      apply: { leaves: { one/0.txt: applied } }
    - given: { locals: { revision: '"two"' } }
      plan: { actions: { "fixture_file.inside[0]": no-op } }
      apply: { leaves: { one/1.txt: null, two/1.txt: applied } }
