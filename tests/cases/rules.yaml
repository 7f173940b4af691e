# The types that are plan rules alone.

# Terraform 1.3.9 rounds these in its own plan file, and then refuses the exact ones at apply.
stash keeps every digit of powers of two:
  needs: "1.8"
  config: |
    resource "value_stash" "x" { value = [9223372036854775808, 18446744073709551616] }
    # By subtraction, because Terraform 1.8.5 rounds them when it makes a string.
    output "excess" { value = [value_stash.x.value[0] - 9223372036854775807, value_stash.x.value[1] - 18446744073709551615] }
  steps:
    - outputs: { excess: [1, 1] }
    - outputs: { excess: [1, 1] }

stash keeps numbers and empty shapes:
  config: |
    resource "value_stash" "numbers" { value = [18446744073709551617, -1e40, 0.1, 1 / 3, pow(2, 0.5)] }
    resource "value_stash" "empty" { value = { a = null, b = [null], c = {}, d = [], e = tolist([]) } }
    resource "value_stash" "unset" {}
    output "digits" { value = tostring(value_stash.numbers.value[0]) }
    output "empty" { value = value_stash.empty.value }
  steps:
    - outputs: { digits: "18446744073709551617", empty: { a: null, b: [null], c: {}, d: [], e: [] } }

stash refuses infinity:
  config: resource "value_stash" "x" { value = [1 / 0] }
  steps:
    - error: [infinity, division by zero]

nesting past the limit is refused:
  config: |
    locals { json = "${join("", [for _ in range(local.depth) : "["])}1${join("", [for _ in range(local.depth) : "]"])}" }
    resource "value_stash" "x" { value = jsondecode(local.json) }
  steps:
    - { locals: { depth: "128" }, error: [more than 128 levels] }
    - locals: { depth: "40" }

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
    - unknown: [odd, rate, "null", kinds]
      outputs: &exact { odd: "9007199254740993", rate: 0.001, "null": true, kinds: true }
    - outputs: *exact

promise follows changes of type and nested changes:
  config: |
    resource "value_promise" "x" { value = local.v }
    output "same" { value = value_promise.x.result == local.v }
  steps:
    - { locals: { v: '"1"' }, unknown: [same], outputs: { same: true } }
    - { locals: { v: "1" }, unknown: [same], outputs: { same: true }, actions: &update { value_promise.x: update } }
    - { locals: { v: "{ n = 1 }" }, unknown: [same], outputs: { same: true }, actions: *update }
    - { locals: { v: "{ n = 2 }" }, unknown: [same], outputs: { same: true }, actions: *update }

promise holds five megabytes:
  config: |
    resource "value_promise" "x" { value = format("%05000000d", 1) }
    output "hash" { value = md5(value_promise.x.result) == md5(value_promise.x.value) }
  steps:
    - { unknown: [hash], outputs: { hash: true } }

promise refuses a result in the configuration:
  config: |
    resource "value_promise" "x" {
      value  = 1
      result = 2
    }
  steps:
    - validate_error: [result = 2]

replaced_when follows its condition:
  config: |
    resource "value_replaced_when" "x" { condition = local.condition }
    resource "value_stash" "follower" {
      lifecycle { replace_triggered_by = [value_replaced_when.x.value] }
    }
    output "token" { value = value_replaced_when.x.value }
    output "is_uuid" { value = can(regex("^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", value_replaced_when.x.value)) }
  steps:
    - { locals: { condition: "false" }, unknown: &both [token, is_uuid], outputs: { is_uuid: true } }
    - { args: [-replace=value_replaced_when.x], unknown: *both, changed: [token] }
    - locals: { condition: "true" }
      changed: [token]
      outputs: { is_uuid: true }
      actions: { value_stash.follower: "delete,create" }
      unsettled: true
    - { changed: [token], unsettled: true }
    - { locals: { condition: "false" }, kept: [token], actions: { value_stash.follower: no-op } }

replaced_when settles an unknown condition at apply:
  config: |
    resource "value_replaced_when" "no" { condition = timestamp() == "" }
    resource "value_replaced_when" "yes" { condition = timestamp() != "" }
    output "no" { value = value_replaced_when.no.value }
    output "yes" { value = value_replaced_when.yes.value }
  steps:
    - { unknown: ["no", "yes"], unsettled: true }
    - { unknown: ["no", "yes"], kept: ["no"], changed: ["yes"], unsettled: true }

memory remembers, and starts afresh:
  config: |
    resource "value_stash" "u" { value = local.u }
    resource "value_promise" "late" { value = local.late }
    resource "value_memory" "x" {
      value    = local.v
      triggers = local.t
    }
    output "held" { value = [value_memory.x.result, value_memory.x.previous] }
  steps:
    - { locals: { v: "[local.u]", t: "1", late: "1" }, unknown: [held], outputs: { held: [[a], null] } }
    - { locals: { v: tostring(null), t: "1", late: "1" }, outputs: { held: [[a], null] } }
    - { locals: { v: "2", t: "1", late: "1" }, outputs: { held: [2, [a]] } }
    - { locals: { v: "null", t: "value_promise.late.result[0]", late: "[1]" }, unknown: [held], outputs: { held: [2, [a]] } }
    - { locals: { v: "3", t: "2", late: "[1]" }, outputs: { held: [3, null] } }
    - { locals: { v: "null", t: "3", late: "[1]" }, outputs: { held: [null, null] } }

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
    - { locals: { n: "2" }, unknown: [counted, keyed] }
    - locals: { n: "1" }
      unknown: [counted]
      changed: [counted]
      kept: [keyed]
      actions: { "null_resource.counted[0]": "create,delete", 'null_resource.keyed["k1"]': delete }
