# The types that are plan rules alone.

# Terraform 1.3.9 rounds these in its own plan file, and then refuses the exact ones at apply.
stash keeps every digit of powers of two:
  needs: "1.8"
  config: |
    resource "value_stash" "x" { value = [9223372036854775808, 18446744073709551616] }
    # By subtraction, because Terraform 1.8.5 rounds them when it makes a string.
    output "excess" { value = [value_stash.x.value[0] - 9223372036854775807, value_stash.x.value[1] - 18446744073709551615] }
  steps:
    - apply: { outputs: { excess: [1, 1] } }
    - apply: { outputs: { excess: [1, 1] } }

stash keeps numbers and empty shapes:
  config: |
    resource "value_stash" "numbers" { value = [18446744073709551617, -1e40, 0.1, 1 / 3, pow(2, 0.5)] }
    resource "value_stash" "empty" { value = { a = null, b = [null], c = {}, d = [], e = tolist([]) } }
    resource "value_stash" "unset" {}
    output "digits" { value = tostring(value_stash.numbers.value[0]) }
    output "empty" { value = value_stash.empty.value }
  steps:
    - apply: { outputs: { digits: "18446744073709551617", empty: { a: null, b: [null], c: {}, d: [], e: [] } } }

stash refuses infinity:
  config: resource "value_stash" "x" { value = [1 / 0] }
  steps:
    - plan: { error: [infinity, division by zero] }

nesting past the limit is refused:
  config: |
    locals { json = "${join("", [for _ in range(local.depth) : "["])}1${join("", [for _ in range(local.depth) : "]"])}" }
    resource "value_stash" "x" { value = jsondecode(local.json) }
  steps:
    - given: { locals: { depth: "128" } }
      plan: { error: [more than 128 levels] }
    - given: { locals: { depth: "40" } }

promise keeps values exactly:
  config: |
    resource "value_promise" "odd" { value = 9007199254740993 }
    resource "value_promise" "rate" { value = { rate = 0.001 } }
    resource "value_promise" "null" { value = local.u == "z" ? "x" : null }
    resource "value_promise" "bare_null" { value = null }
    resource "value_promise" "set" { value = toset([local.u, "a", "é"]) }
    resource "value_promise" "kinds" { value = { mixed = ["a", { b = 1 }], same = tolist([{ k = "v" }]) } }
    output "odd" { value = tostring(value_promise.odd.result) }
    output "rate" { value = value_promise.rate.result.rate }
    output "null" { value = [value_promise.null.result] == [tostring(null)] }
    output "kinds" { value = value_promise.kinds.result == { mixed = ["a", { b = 1 }], same = tolist([{ k = "v" }]) } }
  steps:
    - plan: { unknown: [odd, rate, "null", kinds] }
      apply: { outputs: &exact { odd: "9007199254740993", rate: 0.001, "null": true, kinds: true } }
    - apply: { outputs: *exact }

promise follows changes of type and nested changes:
  config: |
    resource "value_promise" "x" { value = local.v }
    output "same" { value = value_promise.x.result == local.v }
  steps:
    - given: { locals: { v: '"1"' } }
      plan: { unknown: [same] }
      apply: { outputs: { same: true } }
    - given: { locals: { v: "1" } }
      plan: { unknown: [same], actions: &update { value_promise.x: update } }
      apply: { outputs: { same: true } }
    - given: { locals: { v: "{ n = 1 }" } }
      plan: { unknown: [same], actions: *update }
      apply: { outputs: { same: true } }
    - given: { locals: { v: "{ n = 2 }" } }
      plan: { unknown: [same], actions: *update }
      apply: { outputs: { same: true } }

promise holds five megabytes:
  config: |
    resource "value_promise" "x" { value = format("%05000000d", 1) }
    output "hash" { value = md5(value_promise.x.result) == md5(value_promise.x.value) }
  steps:
    - plan: { unknown: [hash] }
      apply: { outputs: { hash: true } }

promise refuses a result in the configuration:
  config: |
    resource "value_promise" "x" {
      value  = 1
      result = 2
    }
  steps:
    - plan: { validate_error: [result = 2] }

replaced_when follows its condition:
  config: |
    resource "value_replaced_when" "x" { condition = local.condition }
    resource "value_stash" "follower" {
      lifecycle { replace_triggered_by = [value_replaced_when.x.value] }
    }
    output "token" { value = value_replaced_when.x.value }
    output "is_uuid" { value = can(regex("^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", value_replaced_when.x.value)) }
  steps:
    - given: { locals: { condition: "false" } }
      plan: { unknown: &both [token, is_uuid] }
      apply: { outputs: { is_uuid: true } }
    - plan: { args: [-replace=value_replaced_when.x], unknown: *both }
      apply: { changed: [token] }
    - given: { locals: { condition: "true" } }
      plan: { actions: { value_stash.follower: "delete,create" } }
      apply: { changed: [token], outputs: { is_uuid: true } }
      next_plan: { changes: something }
    - apply: { changed: [token] }
      next_plan: { changes: something }
    - given: { locals: { condition: "false" } }
      plan: { actions: { value_stash.follower: no-op } }
      apply: { kept: [token] }

replaced_when settles an unknown condition at apply:
  config: |
    resource "value_replaced_when" "no" { condition = timestamp() == "" }
    resource "value_replaced_when" "yes" { condition = timestamp() != "" }
    output "no" { value = value_replaced_when.no.value }
    output "yes" { value = value_replaced_when.yes.value }
  steps:
    - plan: { unknown: ["no", "yes"] }
      next_plan: { changes: something }
    - plan: { unknown: ["no", "yes"] }
      apply: { kept: ["no"], changed: ["yes"] }
      next_plan: { changes: something }

memory remembers, and starts afresh:
  config: |
    resource "value_promise" "late" { value = local.late }
    resource "value_memory" "x" {
      value    = local.v
      triggers = local.t
    }
    output "held" { value = [value_memory.x.result, value_memory.x.previous] }
  steps:
    - given: { locals: { v: "[local.u]", t: "1", late: "1" } }
      plan: { unknown: [held] }
      apply: { outputs: { held: [[a], null] } }
    - given: { locals: { v: tostring(null), t: "1", late: "1" } }
      apply: { outputs: { held: [[a], null] } }
    - given: { locals: { v: "2", t: "1", late: "1" } }
      apply: { outputs: { held: [2, [a]] } }
    - given: { locals: { v: "null", t: "value_promise.late.result[0]", late: "[1]" } }
      plan: { unknown: [held] }
      apply: { outputs: { held: [2, [a]] } }
    - given: { locals: { v: "3", t: "2", late: "[1]" } }
      apply: { outputs: { held: [3, null] } }
    - given: { locals: { v: "null", t: "3", late: "[1]" } }
      apply: { outputs: { held: [null, null] } }

every null is the same null to a rule:
  config: |
    resource "value_memory" "x" {
      value    = local.v
      triggers = local.t
    }
    output "held" { value = value_memory.x.result }
  steps:
    - given: { locals: { v: '"keep"', t: "null" } }
      apply: &kept { outputs: { held: keep } }
    - given: { locals: { v: "null", t: tostring(null) } }
      apply: *kept
    - given: { locals: { v: "null", t: "null" } }
      apply: *kept
    - given: { locals: { v: '"keep"', t: "{ a = null }" } }
      apply: *kept
    - given: { locals: { v: "null", t: "{ a = tostring(null) }" } }
      apply: *kept

what a rule generates is never null:
  needs: "1.6"
  config: |
    resource "null_resource" "x" {}
    resource "value_replaced_when" "x" { condition = false }
    resource "value_stash" "by_id" { count = null_resource.x.id != null ? 1 : 0 }
    resource "value_stash" "by_token" { count = value_replaced_when.x.value != null ? 1 : 0 }
  steps:
    - plan: { actions: { "value_stash.by_id[0]": create, "value_stash.by_token[0]": create } }

null_resource through count, for_each and create_before_destroy:
  config: |
    resource "null_resource" "counted" {
      count    = local.n
      triggers = { n = local.n }
      lifecycle { create_before_destroy = true }
    }
    resource "null_resource" "keyed" { for_each = toset([for index in range(local.n) : "k${index}"]) }
    output "counted" { value = null_resource.counted[0].id }
    output "keyed" { value = null_resource.keyed["k0"].id }
  steps:
    - given: { locals: { n: "2" } }
      plan: { unknown: [counted, keyed] }
    - given: { locals: { n: "1" } }
      plan:
        unknown: [counted]
        actions: { "null_resource.counted[0]": "create,delete", 'null_resource.keyed["k1"]': delete }
      apply: { changed: [counted], kept: [keyed] }
