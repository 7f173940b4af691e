# State from elsewhere: the Go provider, other schema versions, other types, imports.

state of the Go provider opens:
  config: |
    resource "value_stash" "x" { value = { n = 1 } }
    resource "value_promise" "x" { value = ["a"] }
    resource "value_replaced_when" "x" { condition = false }
    resource "value_is_known" "x" {
      value            = 1
      guid_seed        = "x"
      proposed_unknown = local.p
    }
    resource "value_is_fully_known" "from_0_4" {
      value            = 1
      guid_seed        = "x"
      proposed_unknown = local.p
    }
    resource "value_os_path" "x" {
      path             = "."
      guid_seed        = "x"
      proposed_unknown = local.p
    }
    resource "value_stash" "extra" { value = "a" }
    resource "value_promise" "lacking" { value = "a" }
    output "held" { value = [value_promise.x.result, value_replaced_when.x.value] }
    output "lacking" { value = value_promise.lacking.result }
  steps:
    - given:
        state:
          value_stash.x@1: { value: { value: { n: 1 }, type: [object, { n: number }] } }
          value_promise.x@1:
            value: { type: [tuple, [string]], value: [a] }
            result: { value: [a], type: [tuple, [string]] }
          value_replaced_when.x@0: { condition: false, value: 52fdfc07-2182-454f-963f-5f0f9a621d72 }
          value_unknown_proposer.p@0: { value: true }
          value_is_known.x@1:
            { value: &one { value: 1, type: number }, guid_seed: x, proposed_unknown: { value: true, type: bool }, result: true }
          value_is_fully_known.from_0_4@1: { value: *one, unique_seed: x, result: true }
          value_os_path.x@0: { path: ., guid_seed: x, proposed_unknown: true, exists: true }
          value_stash.extra@0: { value: &a { value: a, type: string }, id: gone }
          value_promise.lacking@1: { value: *a }
      plan:
        actions:
          value_stash.x: no-op
          value_promise.x: no-op
          value_replaced_when.x: no-op
          value_stash.extra: no-op
          value_is_known.x: update
          value_is_fully_known.from_0_4: update
          value_os_path.x: update
        unknown: [lacking]
      apply: { outputs: { held: [[a], 52fdfc07-2182-454f-963f-5f0f9a621d72], lacking: a } }

state of a newer provider is refused:
  config: resource "value_stash" "x" {}
  steps:
    - given: { state: { value_stash.x@2: { value: null } } }
      plan: { error: [newer provider] }

renamed attributes open from each version:
  config: |
    resource "fixture_checked" "v0" {
      name = "web"
      disk { size = 5 }
    }
    resource "fixture_checked" "v1" { name = "db" }
  steps:
    - given:
        state:
          fixture_checked.v0@0: { id: "1", title: web, disk: [{ gb: 5 }] }
          fixture_checked.v1@1: { id: "2", label: db, title: unrelated, disk: [] }
      plan: { actions: { fixture_checked.v0: no-op, fixture_checked.v1: no-op } }

null_resource and terraform_data move to value_stash with their triggers:
  needs: { terraform: "1.8", opentofu: "1.10" }
  steps:
    - given:
        config: |
          resource "null_resource" "a" { triggers = { text = "v", number = 1, flag = true, none = null } }
          resource "null_resource" "bare" {}
          resource "terraform_data" "b" {
            input            = { n = [1] }
            triggers_replace = [1]
          }
    - given:
        locals: { a: "null", b: "null" }
        config: |
          terraform {
            required_providers {
              null  = { source = "terraform.local/local/null" }
              value = { source = "terraform.local/local/value" }
            }
          }
          resource "value_stash" "a" {
            triggers_replace = local.a
            provisioner "local-exec" { command = "echo a >> ran" }
          }
          resource "value_stash" "bare" {}
          resource "value_stash" "b" {
            value            = { n = [1] }
            triggers_replace = local.b
          }
          moved {
            from = null_resource.a
            to   = value_stash.a
          }
          moved {
            from = null_resource.bare
            to   = value_stash.bare
          }
          moved {
            from = terraform_data.b
            to   = value_stash.b
          }
      plan: &dropped
        error:
          - "moved from a null_resource with `triggers`"
          - "Write `triggers_replace = ` and the expression that `triggers_replace` had"
    # The refusal outlasts a move that was applied with no plan of the resource.
    - given: { commands: [apply -auto-approve -refresh-only] }
      plan: *dropped
    - given: { locals: { a: '{ text = "v", number = 1, flag = true, none = null }', b: "[1]" } }
      plan: { only_actions: {} }
      apply: { leaves: { ran: null } }
    - given: { locals: { a: '{ text = "v", number = 2, flag = true, none = null }', b: "[]" } }
      plan: { only_actions: { value_stash.a: "delete,create", value_stash.b: "delete,create" } }
      apply: { leaves: { ran: "a\n" } }
    - given: { locals: { a: "null", b: "[]" } }
      plan: { only_actions: { value_stash.a: "delete,create" } }

a move from another type is refused:
  needs: { terraform: "1.8", opentofu: "1.10" }
  config: resource "value_promise" "a" { value = 1 }
  steps:
    - {}
    - given:
        config: |
          resource "value_stash" "a" { value = 1 }
          moved {
            from = value_promise.a
            to   = value_stash.a
          }
      plan: { error: [cannot be moved, null_resource and terraform_data] }

an import of a type without one is refused:
  needs: "1.5"
  config: |
    resource "value_stash" "x" {}
    import {
      to = value_stash.x
      id = "x"
    }
  steps:
    - plan: { error: [value_stash cannot be imported] }

imports, by an attribute and by hand:
  config: |
    resource "fixture_checked" "x" { name = "web" }
    resource "fixture_file" "x" {
      name    = "found.txt"
      content = "found"
    }
    output "has_id" { value = fixture_checked.x.id != "" }
  steps:
    - given:
        files: { found.txt: found }
        commands: [import fixture_checked.x web, import fixture_file.x file:found.txt]
      plan: { actions: { fixture_checked.x: update, fixture_file.x: no-op }, unknown: [has_id] }
      apply: { outputs: { has_id: true } }
