# What value_first, value_immutable and value_counter keep from happening, and their import.

a later value for first changes nothing:
  needs: "1.4"
  config: |
    resource "value_first" "image" {
      value    = local.v
      triggers = local.t
    }
    data "null_data_source" "image" { inputs = { id = value_first.image.value } }
    resource "terraform_data" "server" { triggers_replace = data.null_data_source.image.outputs.id }
    output "image" { value = value_first.image.value }
  steps:
    - given: { locals: { v: '"a"', t: "1" } }
      plan: { warnings: &deprecated [Use a local value] }
    - given: { locals: { v: '"b"', t: "1" } }
      plan: &nothing { only_actions: {}, warnings: *deprecated }
      apply: &still_a { outputs: { image: a } }
    - given: { locals: { v: timestamp(), t: "1" } }
      plan: *nothing
      apply: *still_a
    - given: { locals: { v: "null", t: "1" } }
      plan: *nothing
      apply: *still_a
    - given: { locals: { v: '"c"', t: "2" } }
      plan: { actions: { terraform_data.server: "delete,create" }, warnings: *deprecated }
      apply: { outputs: { image: c } }
    - given: { locals: { v: '"d"', t: "2" } }
      plan: *nothing
      apply: { outputs: { image: c } }

first opens state in which the value had become null:
  config: |
    resource "value_first" "x" { value = "b" }
    output "kept" { value = value_first.x.value }
  steps:
    - given: { state: { value_first.x@0: { value: null, triggers: null, result: { value: a, type: string } } } }
      plan: { only_actions: {} }
      apply: { outputs: { kept: a } }

a count and a first value are imported:
  needs: "1.6"
  config: |
    import {
      to = value_counter.x
      id = "7"
    }
    import {
      to = value_first.x
      id = "{\"zones\": [\"é\", null], \"n\": 12345678901234567891}"
    }
    import {
      to = value_first.plain
      id = jsonencode("ami-1")
    }
    resource "value_counter" "x" { triggers = local.t }
    resource "value_first" "x" {
      value    = "new"
      triggers = local.t
    }
    resource "value_first" "plain" { value = "ami-2" }
    output "all" { value = [value_counter.x.result, jsonencode(value_first.x.value), value_first.plain.value] }
  steps:
    - given: { locals: { t: local.u } }
      plan: { actions: { value_first.plain: no-op } }
      apply: { outputs: { all: [7, '{"n":12345678901234567891,"zones":["é",null]}', ami-1] } }
    - given: { locals: { t: '"${local.u}b"' } }
      apply: { outputs: { all: [8, '"new"', ami-1] } }

the import command adopts a count, and a bad id is refused:
  needs: "1.6"
  config: |
    resource "value_counter" "x" { triggers = "a" }
    output "count" { value = value_counter.x.result }
  steps:
    - given: { commands: [import value_counter.x 7] }
      apply: { outputs: { count: 7 } }
    - given:
        config: |
          import {
            to = value_counter.a
            id = "seven"
          }
          import {
            to = value_first.a
            id = "ami-1"
          }
          import {
            to = value_first.b
            id = "null"
          }
          resource "value_counter" "a" {}
          resource "value_first" "a" {}
          resource "value_first" "b" {}
      plan: { error: [Invalid import id] }

immutable refuses a key's replacement, or warns of it:
  needs: "1.4"
  config: |
    resource "terraform_data" "key" { triggers_replace = local.revision }
    resource "value_immutable" "key" {
      value          = terraform_data.key.id
      triggers       = local.t
      refuse_unknown = local.refuses
    }
    output "id" { value = terraform_data.key.id }
  steps:
    - given: { locals: { revision: "1", t: "1", refuses: "null" } }
      plan: { unknown: [id] }
    - given: { locals: { revision: "2", t: "1", refuses: "null" } }
      plan: { error: [Immutable value may change] }
    - given: { locals: { revision: "2", t: "2", refuses: "null" } }
      plan: { unknown: [id] }
      apply: { changed: [id] }
    - given: { locals: { revision: "3", t: "2", refuses: "false" } }
      plan: { unknown: [id], warnings: [Immutable value may change] }
      apply: { error: [Immutable value changed] }
    - given: { locals: { revision: "3", t: "3", refuses: "false" } }

replacing immutable never skips its check:
  needs: "1.4"
  config: |
    resource "value_promise" "late" { value = local.late }
    resource "value_immutable" "x" {
      value          = local.v
      triggers       = local.t
      refuse_unknown = try(local.late[1], false)
    }
    resource "terraform_data" "database" { triggers_replace = [value_immutable.x.value] }
  steps:
    - given: { locals: { v: "null", t: "1", late: "[0]" } }
    # A stored null, and a value that is unknown.
    - given: { locals: { v: &late "value_promise.late.result[0]", t: "1", late: '["a"]' } }
      plan: &refused { args: &replace [-replace=value_immutable.x], error: [Immutable value cannot be checked] }
    - given: { locals: { v: *late, t: "1", late: '["a", true]' } }
      plan: &in_doubt { error: [Immutable value may change] }
    - given: { locals: { v: *late, t: "2", late: '["a"]' } }
      plan: { args: *replace }
    - given: { locals: { v: *late, t: "2", late: '["b"]' } }
      plan: *refused
    # Unknown triggers, with a value that has changed and with one that has not.
    - given: { locals: { v: '"b"', t: *late, late: "[2]" } }
      plan: *refused
    - given: { locals: { v: '"b"', t: *late, late: "[2, true]" } }
      plan: *in_doubt
    - given: { locals: { v: '"a"', t: *late, late: "[2, true]" } }
      plan: { args: *replace, actions: { terraform_data.database: no-op } }

no copy shows a secret, and what is no secret drives for_each:
  config: |
    resource "value_stash" "gate" { value = local.revision }
    resource "value_first" "x" { value = local.first }
    resource "value_memory" "secret" { value = local.secret }
    resource "value_memory" "plain" { value = local.plain }
    data "value_pin" "x" { value = local.first }
    data "value_pin" "put_off" {
      value      = local.secret
      depends_on = [value_stash.gate]
    }
    resource "value_promise" "zero" { value = [0, local.revision] }
    resource "value_stash" "user" {
      value = [
        local.revision, value_first.x.value, value_memory.secret.result, value_memory.secret.previous,
        data.value_pin.x.value, data.value_pin.x.result, data.value_pin.put_off.result,
      ]
    }
    resource "value_stash" "held_back" { value = [local.secret][value_promise.zero.result[0]] }
    resource "value_stash" "each" {
      for_each = toset([value_first.x.value[0], data.value_pin.x.value[1], nonsensitive(value_memory.plain.result)])
    }
    output "keys" { value = keys(value_stash.each) }
  steps:
    - given: { locals: { revision: "1", first: '["a", "b", sensitive("hunter1")]', secret: 'sensitive("hunter1")', plain: '"c"' } }
      plan: { hides: [hunter] }
      apply: { outputs: { keys: [a, b, c] } }
    - given: { locals: { revision: "2", first: '["x", "y", sensitive("hunter2")]', secret: 'sensitive("hunter2")', plain: "null" } }
      plan: { hides: [hunter] }
      apply: { outputs: { keys: [a, c, y] } }
    # The null that leaves the memory as it is has no mark.
    - given: { locals: { revision: "3", first: '["x", "y", sensitive("hunter3")]', secret: "null", plain: "null" } }
      plan: { hides: [hunter] }
      apply: { state_holds: [hunter1, hunter2] }
      then: [{ run: plan -destroy, hides: [hunter] }]
