# The functions, the pin and the modules, with each edge that docs/unknown-values.md states.

functions describe values:
  needs: "1.8"
  config: |
    locals {
      value = { b = [1, local.u], a = { "x y" = local.u }, m = tomap({ k = local.u }), s = toset([local.u, "${local.u}2"]), n = null }
      answers = [
        provider::value::is_known(local.u), provider::value::is_known(local.value), provider::value::is_known(tostring(null)),
        provider::value::is_fully_known(local.value), provider::value::is_fully_known([null, 1 / 0]),
        provider::value::unknown_paths(local.u), provider::value::unknown_paths(1), provider::value::unknown_paths(local.value),
      ]
    }
    data "value_pin" "x" { value = local.answers }
    output "answers" { value = data.value_pin.x.value }
  steps:
    - plan: { validate: true }
      apply:
        outputs: { answers: [false, true, true, false, true, [""], [], ['.a["x y"]', ".b[1]", '.m["k"]', ".s[*]"]] }
      next_plan: { changes: something }

a function without a pin flips at apply:
  needs: "1.8"
  config: resource "value_stash" "x" { value = provider::value::is_known(local.u) }
  steps:
    - apply: { error: [inconsistent final plan] }

a function in a precondition fails validate:
  needs: "1.8"
  config: |
    variable "x" { default = "known" }
    output "x" {
      value = var.x
      precondition {
        condition     = provider::value::is_fully_known([var.x])
        error_message = "Seen as unknown."
      }
    }
  steps:
    - plan: { validate_error: [Seen as unknown] }

a pin is put off by a changing resource, or by a condition:
  needs: "1.8"
  config: |
    resource "value_promise" "x" { value = "a" }
    locals { known = provider::value::is_fully_known([value_promise.x.result]) }
    data "value_pin" "direct" { value = provider::value::is_fully_known([value_promise.x.result]) }
    data "value_pin" "checked" {
      value = local.known
      lifecycle {
        postcondition {
          condition     = self.result != null
          error_message = "Never."
        }
      }
    }
    output "direct" { value = nonsensitive(data.value_pin.direct.result) }
    output "checked" { value = nonsensitive(data.value_pin.checked.result) }
  steps:
    - plan: { unknown: [direct, checked] }
      apply: { outputs: { direct: true, checked: true } }

a list around the argument gets an answer from every CLI:
  needs: "1.8"
  config: |
    resource "value_promise" "x" { value = "a" }
    locals { answers = [provider::value::is_fully_known([null]), provider::value::is_fully_known([value_promise.x.result])] }
    data "value_pin" "x" { value = local.answers }
    output "answers" { value = data.value_pin.x.value }
  steps:
    - apply: { outputs: { answers: [true, false] } }
      next_plan: { changes: something }

last_known under depends_on fails the plan while its value is unknown:
  needs: "1.8"
  config: |
    resource "value_stash" "first" {}
    module "x" {
      source     = "../../modules/last_known"
      value      = local.u
      initial    = "b"
      depends_on = [value_stash.first]
    }
  steps:
    - plan: { validate: true, error: [a depends_on around this module] }

is_known under depends_on fails the plan while its value is unknown:
  needs: "1.8"
  config: |
    resource "value_stash" "first" {}
    module "x" {
      source     = "../../modules/is_known"
      value      = local.u
      depends_on = [value_stash.first]
    }
  steps:
    - plan: { validate: true, error: [a depends_on around this module] }

refresh-only fails while last_known is pending and not in state:
  needs: "1.8"
  example: last_known
  steps:
    - plan: { args: [-refresh-only], error: [Invalid for_each argument] }

is_known travels in the plan file alone:
  needs: "1.8"
  steps:
    - given:
        config: |
          module "x" {
            source = "../../modules/is_known"
            value  = sensitive({ hunter2 = local.u })
          }
          module "constant" {
            source = "../../modules/is_known"
            value  = "a"
          }
          resource "value_stash" "counted" {
            count = module.x.fully ? 2 : 1
            lifecycle {
              precondition {
                condition     = module.constant.result
                error_message = "A caller's precondition must pass validate."
              }
            }
          }
          output "answers" { value = [module.x.result, module.x.fully, module.x.unknown_paths, length(value_stash.counted)] }
      plan: { validate: true, hides: [hunter2] }
      apply: { with_only: [main.tf], outputs: { answers: [true, false, [(sensitive)], 1] } }
      next_plan: { changes: something }
    - apply: { outputs: { answers: [true, true, [], 2] } }

under depends_on the answer is right when the value is known or nothing is pending:
  needs: "1.8"
  config: |
    resource "value_stash" "first" { value = [local.revision] }
    resource "value_promise" "v" { value = local.v }
    module "known" {
      source     = "../../modules/is_known"
      value      = value_promise.v.result
      depends_on = [value_stash.first]
    }
    module "last" {
      source     = "../../modules/last_known"
      value      = value_promise.v.result
      initial    = 0
      depends_on = [value_stash.first]
    }
    resource "value_stash" "counted" { count = module.last.result }
    output "answers" { value = [module.known.result, module.last.result] }
  steps:
    - given: { locals: { revision: "1", v: "1" }, commands: [apply -auto-approve -target=value_promise.v] }
      apply: { outputs: { answers: [true, 1] } }
    - given: { locals: { revision: "1", v: "2" } }
      plan: { warnings: [Another apply is needed] }
      apply: { outputs: { answers: [false, 1] } }
      next_plan: { changes: something }
    - given: { locals: { revision: "2", v: "2" } }
      apply: { outputs: { answers: [true, 2] } }

last_known prints no secret:
  needs: "1.8"
  config: |
    resource "value_promise" "gate" { value = [0, local.revision] }
    module "x" {
      source  = "../../modules/last_known"
      value   = [sensitive({ hunter2 = "hunter2-${local.revision}" })][value_promise.gate.result[0]]
      initial = {}
    }
    resource "value_stash" "user" { value = module.x.result }
    output "held" {
      value     = module.x.result
      sensitive = true
    }
  steps:
    - given: { locals: { revision: "1" } }
      plan: { hides: [hunter2], warnings: &pending [Another apply is needed] }
      apply: { outputs: { held: {} } }
      next_plan: { changes: something }
    - plan: { hides: [hunter2] }
      apply: { outputs: { held: { hunter2: hunter2-1 } } }
    - given: { locals: { revision: "2" } }
      plan: { hides: [hunter2], warnings: *pending }
      apply: { outputs: { held: { hunter2: hunter2-1 } } }
      next_plan: { changes: something }
    - plan: { hides: [hunter2] }
      apply: { outputs: { held: { hunter2: hunter2-2 } } }

last_known is destroyed while pending:
  needs: "1.8"
  config: |
    module "x" {
      source  = "../../modules/last_known"
      value   = toset([timestamp()])
      initial = toset(["a"])
    }
    resource "value_stash" "each" { for_each = module.x.result }
  steps:
    - plan: { warnings: *pending, actions: { 'value_stash.each["a"]': create } }
      next_plan: { changes: resources }

refresh-only and import work before the modules are in state:
  needs: "1.8"
  config: |
    module "x" {
      source  = "../../modules/last_known"
      value   = toset(["web"])
      initial = toset([])
    }
    resource "fixture_checked" "each" {
      for_each = module.x.result
      name     = each.key
    }
  steps:
    - given: { commands: [plan -refresh-only, 'import fixture_checked.each["web"] web'] }
      plan: { actions: { 'fixture_checked.each["web"]': update } }
