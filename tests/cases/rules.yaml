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
    output "held" { value = [nonsensitive(value_memory.x.result), nonsensitive(value_memory.x.previous)] }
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
    output "held" { value = nonsensitive(value_memory.x.result) }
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

# In the next three cases `value_promise.late.result` is unknown in each plan that changes `local.late`.
counter through its life cycle:
  config: |
    resource "value_promise" "late" { value = local.late }
    resource "value_counter" "x" { triggers = local.t }
    resource "value_stash" "user" {
      value = value_counter.x.result
      lifecycle {
        postcondition {
          condition     = self.value != 5 || local.late != [2, "fail"]
          error_message = "Asked to fail."
        }
      }
    }
    output "count" { value = value_counter.x.result }
  steps:
    - given: { locals: { t: &late "value_promise.late.result[0]", late: "[0]" } }
      apply: { outputs: { count: 1 } }
    - given: { locals: { t: "1", late: "[0]" } }
      apply: { outputs: { count: 2 } }
    - given: { locals: { t: *late, late: '[1, "same"]' } }
      plan: { unknown: [count] }
      apply: { outputs: { count: 2 } }
    - given: { locals: { t: "null", late: '[1, "same"]' } }
      apply: { outputs: { count: 3 } }
    - given: { locals: { t: tostring(null), late: '[1, "same"]' } }
      apply: { outputs: { count: 3 } }
    - given: { locals: { t: *late, late: "[3]" } }
      plan: { unknown: [count] }
      apply: { outputs: { count: 4 } }
    - given: { locals: { t: *late, late: '[2, "fail"]' } }
      plan: { unknown: [count] }
      apply: { error: [Asked to fail] }
    - given:
        locals: { t: "2" }
        config: |
          resource "value_counter" "renamed" { triggers = local.t }
          moved {
            from = value_counter.x
            to   = value_counter.renamed
          }
          output "count" { value = value_counter.renamed.result }
      plan: { actions: { value_counter.renamed: no-op } }
      apply: { outputs: { count: 5 } }
    - plan: { args: [-replace=value_counter.renamed] }
      apply: { outputs: { count: 1 } }

first through its life cycle:
  config: |
    resource "value_promise" "late" {
      value = local.late
      lifecycle {
        postcondition {
          condition     = self.result != ["fail"]
          error_message = "Asked to fail."
        }
      }
    }
    resource "value_first" "x" {
      value    = local.v
      triggers = local.t
    }
    output "kept" { value = [value_first.x.value] }
  steps:
    - given: { locals: { v: "null", t: *late, late: "[1]" } }
      apply: { outputs: { kept: [null] } }
    - given: { locals: { v: *late, t: "1", late: "[[1, 2]]" } }
      plan: { unknown: [kept] }
      apply: { outputs: { kept: [[1, 2]] } }
    - given: { locals: { v: *late, t: "1", late: '["later"]' } }
      apply: { outputs: { kept: [[1, 2]] } }
    - given: { locals: { v: "null", t: *late, late: "[1]" } }
      plan: { unknown: [kept] }
      apply: { outputs: { kept: [[1, 2]] } }
    - given: { locals: { v: *late, t: "2", late: '["fail"]' } }
      plan: { unknown: [kept] }
      apply: { error: [Asked to fail] }
    - given: { locals: { v: '"b"', t: *late, late: "[2]" } }
      plan: { error: [Cannot tell which value to keep] }
    - given: { commands: [apply -auto-approve -target=value_promise.late] }
      apply: { outputs: { kept: [b] } }
    - given:
        locals: { t: "2" }
        config: |
          resource "value_first" "renamed" {
            value    = "c"
            triggers = local.t
          }
          moved {
            from = value_first.x
            to   = value_first.renamed
          }
          output "kept" { value = [value_first.renamed.value] }
      apply: { outputs: { kept: [b] } }

immutable through its life cycle:
  config: |
    resource "value_promise" "late" { value = local.late }
    resource "value_immutable" "x" {
      value          = local.v
      triggers       = local.t
      refuse_unknown = false
    }
    resource "null_resource" "database" { triggers = value_immutable.x.value }
    output "id" { value = null_resource.database.id }
  steps:
    - given: { locals: { v: &named '{ name = value_promise.late.result[0], key = sensitive("hunter2") }', t: "1", late: '["a"]' } }
      plan: { unknown: [id], hides: [hunter2] }
    # One part is unknown, and another has changed for certain.
    - given: { locals: { v: '{ name = value_promise.late.result[0], key = sensitive("hunter3") }', t: "1", late: '["a", 1]' } }
      plan: { error: &refused ["To change it on purpose, change `triggers` in the same run"], hides: [hunter] }
    - given: { locals: { v: *named, t: "1", late: '["a", 1]' } }
      plan: { actions: &untouched { value_immutable.x: update, null_resource.database: no-op }, warnings: &doubt [Immutable value may change], hides: [hunter2] }
      apply: { kept: [id] }
    - given: { locals: { v: *named, t: "1", late: '["b"]' } }
      plan: { actions: *untouched, warnings: *doubt, hides: [hunter2] }
      apply: { error: *refused, kept: [id] }
    - plan: { args: [-replace=value_immutable.x], error: *refused }
    - given: { locals: { v: *named, t: "2", late: '["b"]' } }
      plan: { unknown: [id], hides: [hunter2] }
      apply: { changed: [id] }
    - given:
        locals: { t: "2" }
        config: |
          resource "value_immutable" "renamed" {
            value    = { name = "c" }
            triggers = local.t
          }
          moved {
            from = value_immutable.x
            to   = value_immutable.renamed
          }
      plan: { error: *refused }
    - given:
        config: |
          resource "value_promise" "late" { value = local.late }
          resource "value_immutable" "x" {
            value          = "c"
            triggers       = value_promise.late.result[0]
            refuse_unknown = false
          }
        locals: { late: "[2]" }
      plan: { warnings: *doubt }
      apply: { error: *refused }
    - given: { locals: { late: "[3]" } }
      plan: { warnings: *doubt }
      apply: { state_lacks: [hunter2] }
