# value_is_known, value_is_fully_known and value_os_path. The keys are explained in tests/src/case.rs.

what counts as known:
  config: |
    locals {
      values = {
        string      = "a"
        null        = null
        typed_null  = tostring(null)
        nested_null = { xs = true ? null : tolist(["a"]) }
        secret      = sensitive("a")
        unknown     = local.u
        untyped     = value_promise.u.result
        refined     = "id-${local.u}"
        bounded     = local.u == "a" ? 1 : 2
        inside      = { list = tolist([local.u]) }
        in_set      = toset(["b", local.u])
      }
    }
    resource "value_is_known" "x" {
      for_each         = toset(keys(local.values))
      value            = local.values[each.key]
      guid_seed        = each.key
      proposed_unknown = local.p
    }
    resource "value_is_fully_known" "x" {
      for_each         = toset(keys(local.values))
      value            = local.values[each.key]
      guid_seed        = each.key
      proposed_unknown = local.p
    }
    output "unknown" { value = [for name, x in value_is_known.x : name if !x.result] }
    output "not_fully" { value = [for name, x in value_is_fully_known.x : name if !x.result] }
  steps:
    - validate: true
      outputs:
        unknown: [bounded, refined, unknown, untyped]
        not_fully: [bounded, in_set, inside, refined, unknown, untyped]
    - outputs: { unknown: [], not_fully: [] }

the answer drives count:
  config: &counted |
    resource "value_is_known" "x" {
      value            = local.u
      guid_seed        = "x"
      proposed_unknown = local.p
    }
    resource "value_stash" "counted" { count = value_is_known.x.result ? 1 : 0 }
    output "known" { value = value_is_known.x.result }
  steps:
    - { outputs: { known: false }, actions: { "value_stash.counted[0]": absent }, unsettled: true }
    - { outputs: { known: true }, actions: { "value_stash.counted[0]": create } }
    - config: resource "value_stash" "other" {}
      actions: { value_is_known.x: delete }

replace, target and refresh options:
  config: *counted
  steps:
    - { args: [-refresh-only], error: [Invalid count argument] }
    - { args: [-target=value_is_known.x], warnings: [-target], unsettled: true }
    - { args: [-refresh=false], outputs: { known: true } }
    - { args: [-refresh-only], outputs: { known: true } }
    - args: [-replace=value_is_known.x, -replace=value_promise.u]
      actions: { value_is_known.x: "delete,create", "value_stash.counted[0]": delete }
      outputs: { known: false }
      unsettled: true

create_before_destroy and replace_triggered_by:
  config: |
    resource "value_stash" "trigger" { value = local.revision }
    resource "value_promise" "v" { value = local.revision }
    resource "value_is_known" "x" {
      value            = value_promise.v.result
      guid_seed        = "x"
      proposed_unknown = local.p
      lifecycle {
        create_before_destroy = true
        replace_triggered_by  = [value_stash.trigger]
      }
    }
    output "known" { value = value_is_known.x.result }
  steps:
    - { locals: { revision: "1" }, outputs: { known: false } }
    - { locals: { revision: "2" }, outputs: { known: false }, actions: { value_is_known.x: "create,delete" } }

a saved plan applies in a copy at another path:
  config: |
    provider "value" { guid_seed_addition = "{workdir}" }
    resource "value_is_known" "x" {
      value            = local.u
      guid_seed        = "x"
      proposed_unknown = local.p
    }
    output "known" { value = value_is_known.x.result }
  steps:
    - { apply_with_only: [main.tf, .terraform, .terraform.lock.hcl], outputs: { known: false } }

a saved plan without its record names both causes:
  config: *counted
  steps:
    - { apply_with_only: [main.tf], apply_error: [no plan record, value_unknown_proposer, plan_record_dir] }
    - outputs: { known: true }

the record follows TF_DATA_DIR:
  config: *counted
  steps:
    - { env: { TF_DATA_DIR: data }, apply_with_only: [main.tf, data], outputs: { known: false }, unsettled: true }

a failed apply is followed by another:
  config: |
    resource "fixture_file" "f" {
      name  = "f"
      fault = local.fault
    }
    resource "value_is_known" "x" {
      value            = fixture_file.f.size
      guid_seed        = "x"
      proposed_unknown = local.p
    }
    output "known" { value = value_is_known.x.result }
  steps:
    - { locals: { fault: '"error"' }, apply_error: [Asked to fail] }
    - { locals: { fault: "null" }, outputs: { known: false } }
    - outputs: { known: true }

one seed twice:
  config: |
    resource "value_promise" "v" { value = local.revision }
    resource "value_is_known" "x" {
      count            = 2
      value            = [value_promise.v.result, local.second][count.index]
      guid_seed        = "same seed"
      proposed_unknown = local.p
    }
    output "known" { value = value_is_known.x[*].result }
  steps:
    - { locals: { revision: "1", second: value_promise.v.result }, outputs: { known: [false, false] } }
    - { locals: { revision: "2", second: "0" }, error: [Seed used twice, '"same seed"'] }

each module's provider_meta and each alias has its own seeds:
  config: |
    terraform {
      provider_meta "value" { guid_seed_addition = "a|b" }
    }
    provider "value" {}
    provider "value" {
      alias              = "other"
      guid_seed_addition = "other"
    }
    resource "value_is_known" "x" {
      value            = local.u
      guid_seed        = "c"
      proposed_unknown = local.p
    }
    resource "value_is_known" "aliased" {
      provider         = value.other
      value            = 1
      guid_seed        = "c"
      proposed_unknown = local.p
    }
    module "child" { source = "./child" }
    output "known" { value = concat([value_is_known.x.result, value_is_known.aliased.result], module.child.known) }
  steps:
    - outputs: { known: [false, true, true, true, false] }
      files:
        child/main.tf: |
          terraform {
            provider_meta "value" { guid_seed_addition = "a" }
          }
          resource "value_is_known" "x" {
            for_each         = toset(["c", "b|c"])
            value            = 1
            guid_seed        = each.key
            proposed_unknown = local.p
          }
          module "grandchild" { source = "./grandchild" }
          output "known" { value = concat([for x in value_is_known.x : x.result], [module.grandchild.known]) }
        child/grandchild/main.tf: |
          terraform {
            provider_meta "value" {}
          }
          resource "value_is_known" "x" {
            value            = local.u
            guid_seed        = "c"
            proposed_unknown = local.p
          }
          output "known" { value = value_is_known.x.result }

wrong wiring fails the plan and not validate:
  config: |
    resource "value_stash" "unknown" { value = local.u }
    resource "value_is_known" "x" {
      count            = local.count
      value            = local.value
      guid_seed        = "x"
      proposed_unknown = true
    }
  steps:
    - locals: { count: "1", value: local.u }
      validate: true
      error: [still unknown, value_unknown_proposer, plan_record_dir, proposed_unknown = true]
    - { locals: { count: "1", value: "1" }, error: [no plan record, value_unknown_proposer, plan_record_dir] }
    - { locals: { count: "0", value: "1" }, validate: true }

settings must be known and usable:
  config: |
    provider "value" {
      guid_seed_addition = local.addition
      plan_record_dir    = local.dir
    }
    resource "null_resource" "n" {}
    resource "value_stash" "needs_no_seed" {}
    resource "value_is_known" "x" {
      count            = local.count
      value            = 1
      guid_seed        = local.seed
      proposed_unknown = local.p
    }
  steps:
    - locals: { count: "1", seed: null_resource.n.id, addition: "null", dir: "null" }
      error: ["`guid_seed` must be known at plan"]
    - locals: { count: "1", seed: "1", addition: null_resource.n.id, dir: "null" }
      error: ["`guid_seed_addition` must be known at plan"]
    - locals: { count: "1", seed: "1", addition: "null", dir: null_resource.n.id }
      error: ["`plan_record_dir` must be known at plan"]
    - locals: { count: "1", seed: "null", addition: "null", dir: "null" }
      error: ["`guid_seed` is required"]
    - locals: { count: "1", seed: "1", addition: "null", dir: '"main.tf/records"' }
      error: [Cannot write the plan record, main.tf/records, Not a directory]
    - locals: { count: "0", seed: "1", addition: null_resource.n.id, dir: null_resource.n.id }

a result in the configuration is an assertion:
  config: |
    resource "value_is_known" "x" {
      value            = local.u
      guid_seed        = "x"
      proposed_unknown = local.p
      result           = local.asserted
    }
  steps:
    - { locals: { asserted: "true" }, error: [Assertion failed, answer at plan is false] }
    - { locals: { asserted: 'local.u == "a"' }, apply_error: [Assertion failed] }
    - { locals: { asserted: "false" }, error: [Assertion failed, answer at plan is true] }
    - { locals: { asserted: "false" }, args: [-destroy], error: [Assertion failed] }
    - locals: { asserted: "true" }

os_path keeps what it saw at plan:
  config: &os_path |
    resource "value_stash" "u" { value = local.u }
    resource "value_os_path" "x" {
      path             = local.path
      guid_seed        = "x"
      proposed_unknown = local.p
    }
    output "exists" { value = value_os_path.x.exists }
  steps:
    - { locals: { path: '"new"' }, meanwhile: { new: "" }, outputs: { exists: false } }
    - outputs: { exists: true }
    - { locals: { path: '"new/below"' }, outputs: { exists: false } }
    - { locals: { path: 'format("%0300d", 1)' }, error: [Cannot examine the path] }

os_path settles an unknown path at apply, whatever an earlier plan saw:
  config: *os_path
  steps:
    - locals: { path: '["absent", local.u][var.choice]' }
      files: { a: "", variables.tf: 'variable "choice" { default = 1 }' }
      before: [plan -var=choice=0]
      unknown: [exists]
      outputs: { exists: true }

os_path looks again without a record:
  config: *os_path
  steps:
    - { locals: { path: '"main.tf"' }, apply_with_only: [main.tf, locals.tf], outputs: { exists: true } }

temp_dir follows TMPDIR:
  config: |
    data "value_temp_dir" "x" {}
    output "is_ours" { value = data.value_temp_dir.x.path == abspath("../../tmp") }
  steps:
    - outputs: { is_ours: true }
