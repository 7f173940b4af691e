# value_is_known, value_is_fully_known and value_os_path. The keys are explained in docs/testing.md.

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
    - plan: { validate: true }
      apply:
        outputs:
          unknown: [bounded, refined, unknown, untyped]
          not_fully: [bounded, in_set, inside, refined, unknown, untyped]
      next_plan: { changes: only_outputs }
    - apply: { outputs: { unknown: [], not_fully: [] } }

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
    - plan: { actions: { "value_stash.counted[0]": absent } }
      apply: { outputs: { known: false } }
      next_plan: { changes: resources }
    - plan: { actions: { "value_stash.counted[0]": create } }
      apply: { outputs: { known: true } }
    - given:
        config: resource "value_stash" "other" {}
      plan: { actions: { value_is_known.x: delete } }

replace, target and refresh options:
  config: *counted
  steps:
    - plan: { args: [-refresh-only], error: [Invalid count argument] }
    - plan: { args: [-target=value_is_known.x], warnings: [-target] }
      next_plan: { changes: resources }
    - plan: { args: [-refresh=false] }
      apply: { outputs: { known: true } }
    - plan: { args: [-refresh-only] }
      apply: { outputs: { known: true } }
    - plan:
        args: [-replace=value_is_known.x, -replace=value_promise.u]
        actions: { value_is_known.x: "delete,create", "value_stash.counted[0]": delete }
      apply: { outputs: { known: false } }
      next_plan: { changes: resources }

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
    - given: { locals: { revision: "1" } }
      apply: { outputs: { known: false } }
      next_plan: { changes: only_outputs }
    - given: { locals: { revision: "2" } }
      plan: { actions: { value_is_known.x: "create,delete" } }
      apply: { outputs: { known: false } }
      next_plan: { changes: only_outputs }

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
    - apply: { with_only: [main.tf, .terraform, .terraform.lock.hcl], outputs: { known: false } }
      next_plan: { changes: only_outputs }

a saved plan without its record names both causes:
  config: *counted
  steps:
    - apply: { with_only: [main.tf], error: [no plan record, value_unknown_proposer, plan_record_dir] }
    - apply: { outputs: { known: true } }

the record follows TF_DATA_DIR:
  config: *counted
  steps:
    - given: { env: { TF_DATA_DIR: data } }
      apply: { with_only: [main.tf, data], outputs: { known: false } }
      next_plan: { changes: resources }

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
    - given: { locals: { fault: '"error"' } }
      apply: { error: [Asked to fail] }
    - given: { locals: { fault: "null" } }
      apply: { outputs: { known: false } }
      next_plan: { changes: only_outputs }
    - apply: { outputs: { known: true } }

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
    - given: { locals: { revision: "1", second: value_promise.v.result } }
      apply: { outputs: { known: [false, false] } }
      next_plan: { changes: only_outputs }
    - given: { locals: { revision: "2", second: "0" } }
      plan: { error: [Seed used twice, path.module, '"same seed"'] }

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
    - given:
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
      apply: { outputs: { known: [false, true, true, true, false] } }
      next_plan: { changes: only_outputs }

wrong wiring fails the plan and not validate:
  config: |
    resource "value_is_known" "x" {
      count            = local.count
      value            = local.value
      guid_seed        = "x"
      proposed_unknown = true
    }
  steps:
    - given: { locals: { count: "1", value: local.u } }
      plan: { validate: true, error: [still unknown, value_unknown_proposer, plan_record_dir, proposed_unknown = true] }
    - given: { locals: { count: "1", value: "1" } }
      plan: { error: [no plan record, value_unknown_proposer, plan_record_dir] }
    - given: { locals: { count: "0", value: "1" } }
      plan: { validate: true }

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
    - given: { locals: { count: "1", seed: null_resource.n.id, addition: "null", dir: "null" } }
      plan: { error: ["`guid_seed` must be known at plan"] }
    - given: { locals: { count: "1", seed: "1", addition: null_resource.n.id, dir: "null" } }
      plan: { error: ["`guid_seed_addition` must be known at plan"] }
    - given: { locals: { count: "1", seed: "1", addition: "null", dir: null_resource.n.id } }
      plan: { error: ["`plan_record_dir` must be known at plan"] }
    - given: { locals: { count: "1", seed: "null", addition: "null", dir: "null" } }
      plan: { error: ["`guid_seed` is required"] }
    - given: { locals: { count: "1", seed: "1", addition: "null", dir: '"main.tf/records"' } }
      plan: { error: [Cannot write the plan record, main.tf/records, Not a directory] }
    - given: { locals: { count: "0", seed: "1", addition: null_resource.n.id, dir: null_resource.n.id } }

a result in the configuration is an assertion:
  config: |
    resource "value_is_known" "x" {
      value            = local.u
      guid_seed        = "x"
      proposed_unknown = local.p
      result           = local.asserted
    }
  steps:
    - given: { locals: { asserted: "true" } }
      plan: { error: [Assertion failed, answer at plan is false] }
    - given: { locals: { asserted: 'local.u == "a"' } }
      apply: { error: [Assertion failed] }
    - given: { locals: { asserted: "false" } }
      plan: { error: [Assertion failed, answer at plan is true] }
    - given: { locals: { asserted: "false" } }
      plan: { args: [-destroy], error: [Assertion failed] }
    - given: { locals: { asserted: "true" } }

os_path keeps what it saw at plan:
  config: &os_path |
    resource "value_os_path" "x" {
      path             = local.path
      guid_seed        = "x"
      proposed_unknown = local.p
    }
    output "exists" { value = value_os_path.x.exists }
  steps:
    - given: { locals: { path: '"new"' } }
      apply: { meanwhile: { new: "" }, outputs: { exists: false } }
      next_plan: { changes: only_outputs }
    - apply: { outputs: { exists: true } }
    - given: { locals: { path: '"new/below"' } }
      apply: { outputs: { exists: false } }
    - given: { locals: { path: 'format("%0300d", 1)' } }
      plan: { error: [Cannot examine the path] }

os_path settles an unknown path at apply, whatever an earlier plan saw:
  config: *os_path
  steps:
    - given:
        locals: { path: '["absent", local.u][var.choice]' }
        files: { a: "", variables.tf: 'variable "choice" { default = 1 }' }
        commands: [plan -var=choice=0]
      plan: { unknown: [exists] }
      apply: { outputs: { exists: true } }

os_path looks again without a record:
  config: *os_path
  steps:
    - given: { locals: { path: '"main.tf"' } }
      apply: { with_only: [main.tf, locals.tf], outputs: { exists: true } }

temp_dir follows TMPDIR:
  config: |
    data "value_temp_dir" "x" {}
    output "is_ours" { value = data.value_temp_dir.x.path == abspath("../../tmp") }
  steps:
    - apply: { outputs: { is_ours: true } }

ignore_changes is named where it breaks the wiring:
  config: |
    resource "value_is_known" "x" {
      value            = local.u
      guid_seed        = "x"
      proposed_unknown = local.p
    }
  steps:
    - {}
    - given:
        files:
          main_override.tf: |
            resource "value_is_known" "x" {
              lifecycle { ignore_changes = [result] }
            }
      plan: { error: [Assertion failed, take it out of `ignore_changes`] }
    - given:
        files:
          main_override.tf: |
            resource "value_is_known" "x" {
              lifecycle { ignore_changes = [proposed_unknown] }
            }
      plan: { error: [No answer from the plan, keep it out of `ignore_changes`] }
    - given:
        files:
          main_override.tf: |
            resource "value_is_known" "x" {
              lifecycle { ignore_changes = all }
            }
      plan: { error: ["`ignore_changes`, which must not be `all`", parallel = true] }

a replacement that sees another value than its update is one instance:
  config: |
    resource "value_promise" "v" { value = local.revision }
    resource "value_is_known" "x" {
      value            = value_promise.v.result
      guid_seed        = "x"
      proposed_unknown = local.p
      lifecycle { ignore_changes = [value] }
    }
    output "known" { value = value_is_known.x.result }
  steps:
    - given: { locals: { revision: "1" }, commands: [apply -auto-approve] }
      apply: { outputs: { known: true } }
    - given: { locals: { revision: "2" } }
      plan: { args: [-replace=value_is_known.x] }
      apply: { outputs: { known: false } }
      next_plan: { changes: only_outputs }

a seed passes to a renamed block while the old one is deleted:
  config: |
    resource "value_is_known" "x" {
      for_each         = toset([local.name])
      value            = local.u
      guid_seed        = "x"
      proposed_unknown = local.p
    }
    output "known" { value = value_is_known.x[local.name].result }
  steps:
    - given: { locals: { name: '"old"' }, commands: [apply -auto-approve] }
    - given: { locals: { name: '"new"' } }
      plan: { actions: { 'value_is_known.x["old"]': delete } }
      apply: { outputs: { known: true } }

the record of a plan that was never applied answers no miswired plan:
  config: |
    variable "is_wired" { default = false }
    resource "value_is_known" "x" {
      value            = [local.u, "known"][var.is_wired ? 0 : 1]
      guid_seed        = "x"
      proposed_unknown = [local.p, true][var.is_wired ? 0 : 1]
    }
  steps:
    - given: { commands: [plan -var=is_wired=true] }
      plan: &no_record { error: [No answer from the plan, there is no plan record for it] }
    - plan: *no_record
    - given: { commands: [apply -auto-approve -var=is_wired=true, plan -var=is_wired=true] }
      plan: *no_record
    - given: { env: { TF_VAR_is_wired: "true" } }
