# The stable_keys module. Every step is one apply, and the plan after it is empty.

without strict, elements come, go, move and change:
  needs: "1.8"
  config: |
    resource "value_promise" "up" {
      for_each = local.promised
      value    = each.value
    }
    module "x" {
      source = "../../modules/stable_keys"
      value  = [for name in local.names : [name, lookup(value_promise.up, name, { result = null }).result][contains(keys(local.promised), name) ? 1 : 0]]
      strict = false
    }
    resource "terraform_data" "each" {
      for_each         = module.x.result
      triggers_replace = each.value
    }
    output "held" { value = module.x.result }
  steps:
    - given: { locals: { names: '["a", "p", "c"]', promised: '{ p = "b" }' } }
      plan: { validate: true, unknown: [held] }
      apply: { with_only: [main.tf, locals.tf], outputs: { held: { "0": a, "1": b, "2": c } } }
    # Reordered.
    - given: { locals: { names: '["c", "a", "p"]', promised: '{ p = "b" }' } }
      plan: { only_actions: { module.x.value_stable_keys.this: update } }
    # One removed, and two added that turn out equal to a known one.
    - given: { locals: { names: '["q", "c", "p", "r"]', promised: '{ p = "b", q = "c", r = "c" }' } }
      plan:
        unknown: [held]
        warnings: &guess [had to guess]
        actions: { 'terraform_data.each["1"]': no-op, 'terraform_data.each["2"]': no-op }
      apply: { outputs: { held: { "0": c, "1": b, "2": c, "3": c } } }
    # Two unknowns that turn out swapped.
    - given: { locals: { names: '["q", "c", "p"]', promised: '{ p = "c", q = "b" }' } }
      plan:
        unknown: [held]
        warnings: *guess
        actions: { 'terraform_data.each["2"]': no-op, 'terraform_data.each["3"]': delete }
      apply: { outputs: { held: { "0": b, "1": c, "2": c } } }
    # -refresh-only sees keys for more elements than there are.
    - given: { locals: { names: '["c"]', promised: '{ p = "c", q = "b" }' }, commands: [plan -refresh-only] }
      apply: { outputs: { held: { "2": c } } }
    # Lost state drops no element.
    - given: { locals: { names: '["z", "c"]', promised: "{}" }, commands: [state rm module.x.value_stable_keys.this] }
      apply: { outputs: { held: { "0": z, "1": c } } }
    - given: { locals: { names: "[]", promised: "{}" } }
      apply: { outputs: { held: {} } }

an upstream that refuses deletion while attached is replaced in one apply:
  needs: "1.8"
  steps:
    - given:
        locals: { ranges: "{ a = 1, b = 1, c = 1, d = 1, e = 1 }" }
        config: |
          resource "terraform_data" "subnet" {
            for_each         = local.ranges
            triggers_replace = each.value
            provisioner "local-exec" { command = "touch ${self.id}.subnet" }
            provisioner "local-exec" {
              when    = destroy
              command = "test ! -e ${self.id}.attached && rm ${self.id}.subnet"
            }
          }
          module "x" {
            source = "../../modules/stable_keys"
            value  = concat(["builtin"], [for subnet in terraform_data.subnet : subnet.id])
            strict = false
          }
          resource "terraform_data" "attachment" {
            for_each         = module.x.result
            triggers_replace = each.value
            provisioner "local-exec" { command = "test -e ${each.value}.subnet && touch ${each.value}.attached" }
            provisioner "local-exec" {
              when    = destroy
              command = "rm -f ${self.triggers_replace}.attached"
            }
          }
          resource "terraform_data" "consumer" {
            for_each         = [{}, module.x.result][length(local.ranges) < 5 ? 1 : 0]
            triggers_replace = each.value
            provisioner "local-exec" { command = "test -e ${each.value}.subnet" }
          }
        files: { builtin.subnet: "" }
    # One is deleted, one replaced, and a new consumer must be built on no dead id.
    - given: { locals: { ranges: "{ a = 1, c = 1, d = 2, e = 1 }" } }
      plan:
        actions:
          terraform_data.attachment["0"]: no-op
          terraform_data.attachment["1"]: no-op
          terraform_data.attachment["2"]: delete
          terraform_data.attachment["3"]: no-op
          terraform_data.attachment["4"]: delete,create
          terraform_data.attachment["5"]: no-op
    # An apply that fails half way is finished by the next.
    - given:
        locals: { ranges: "{ a = 2, c = 1, d = 2, e = 1 }" }
        files:
          broken.tf: |
            resource "terraform_data" "broken" {
              depends_on = [terraform_data.subnet]
              provisioner "local-exec" { command = "exit 1" }
            }
          main_override.tf: resource "terraform_data" "attachment" { input = terraform_data.broken.output }
      apply: { error: [exit status 1] }
    - given: { files: { broken.tf: "", main_override.tf: "" } }
      plan: { actions: { 'terraform_data.attachment["1"]': create, 'terraform_data.attachment["3"]': no-op } }

create_before_destroy attaches the new upstream before the old one goes:
  needs: "1.8"
  config: |
    resource "terraform_data" "subnet" {
      for_each         = local.ranges
      triggers_replace = each.value
    }
    module "x" {
      source = "../../modules/stable_keys"
      value  = [for subnet in terraform_data.subnet : subnet.id]
      strict = false
    }
    resource "terraform_data" "attachment" {
      for_each         = module.x.result
      triggers_replace = each.value
      lifecycle { create_before_destroy = true }
    }
  steps:
    - given: { locals: { ranges: "{ a = 1, b = 1, c = 1 }" } }
    - given: { locals: { ranges: "{ b = 1, c = 2 }" } }
      plan:
        actions: { 'terraform_data.attachment["1"]': no-op, 'terraform_data.attachment["2"]': "create,delete" }
      apply:
        order:
          - ['create terraform_data.subnet["c"]', 'create terraform_data.attachment["2"]', 'delete terraform_data.attachment["2"]', 'delete terraform_data.subnet["c"]']
          - ['delete terraform_data.attachment["0"]', 'delete terraform_data.subnet["a"]']

each kind of collection keeps its types and secrets:
  needs: "1.8"
  config: |
    locals {
      values = {
        tuple   = [1, null, { a = local.u }]
        map     = tomap({ k = local.u })
        set     = toset([10, 9])
        counted = provider::value::assume_length(toset([local.u, "${local.u}2"]), 2, 2)
        assumed = provider::value::assume_length(split(",", "${local.u},b"), 2, 2)
        field   = [{ name = local.u, password = sensitive("hunter2") }]
        whole   = sensitive(["hunter2", local.u])
        in_set  = toset([sensitive("hunter2")])
        late    = [[sensitive("hunter2")][length(local.u) - 1]]
      }
    }
    module "x" {
      source       = "../../modules/stable_keys"
      for_each     = toset(keys(local.values))
      value        = local.values[each.key]
      key_by_value = contains(["field", "whole", "in_set", "late"], each.key)
    }
    output "keys" { value = { for name, x in module.x : name => join(" ", keys(x.result)) } }
    output "plain" { value = [module.x["tuple"].result, module.x["set"].result, module.x["field"].result["0"].name] }
    output "secret" {
      value = [for it in [module.x["field"].result["0"].password, module.x["whole"].result["0"], module.x["in_set"].result["0"], module.x["late"].result["0"]] : issensitive(it) if local.u == "a"]
    }
  steps:
    - plan: { any_unknown: true, hides: [hunter2] }
      apply:
        state_lacks: [hunter2]
        outputs:
          keys: { tuple: 0 1 2, map: k, set: 0 1, counted: 0 1, assumed: 0 1, field: "0", whole: 0 1, in_set: "0", late: "0" }
          plain: [{ "0": 1, "1": null, "2": { a: a } }, { "0": 9, "1": 10 }, a]
          secret: [true, true, true, true]

key_by_value adopts the instances of toset:
  needs: "1.8"
  steps:
    - given:
        config: |
          resource "terraform_data" "each" {
            for_each         = toset(["x", "y"])
            triggers_replace = each.value
          }
    - given:
        locals: { ids: '["y", "x"]' }
        config: |
          module "x" {
            source       = "../../modules/stable_keys"
            value        = local.ids
            key_by_value = true
          }
          resource "terraform_data" "each" {
            for_each         = module.x.result
            triggers_replace = each.value
          }
          output "keys" { value = keys(terraform_data.each) }
      plan: { only_actions: { module.x.value_stable_keys.this: create } }
    - given: { locals: { ids: '["x", "z"]' } }
      plan: { actions: { 'terraform_data.each["x"]': no-op, 'terraform_data.each["y"]': delete } }
    - given: { locals: { ids: '[local.u, "x", "z", "\n\u0301"]' } }
      apply: { outputs: { keys: ["\n\u0301", "0", x, z] } }

without strict, a key from key_by_value outlives its value:
  needs: "1.8"
  config: |
    resource "value_promise" "id" { value = local.id }
    module "x" {
      source       = "../../modules/stable_keys"
      value        = [value_promise.id.result]
      key_by_value = true
      strict       = false
    }
    resource "value_stash" "each" {
      for_each = module.x.result
      value    = { key = each.key, value = each.value }
    }
    output "held" { value = [for it in value_stash.each : it.value] }
  steps:
    - given: { locals: { id: '"old"' }, commands: [apply -auto-approve -target=value_promise.id] }
    - given: { locals: { id: '"new"' } }
      plan: { unknown: [held] }
      apply: { outputs: { held: [{ key: old, value: new }] } }

an unknown setting is named:
  needs: "1.8"
  config: |
    module "x" {
      source       = "../../modules/stable_keys"
      value        = local.value
      key_by_value = local.by_value
      strict       = local.strict
    }
  steps:
    - given: { locals: { value: '["a", local.u]', by_value: 'local.u == "a"', strict: "false" } }
      plan: { validate: true, error: &by_value ["`key_by_value` must be known at plan"], hides: [a depends_on] }
    - given: { locals: { value: '["a"]', by_value: 'local.u == "a"', strict: "false" } }
      plan: { error: *by_value }
    - given: { locals: { value: '["a"]', by_value: "false", strict: 'local.u == "a"' } }
      plan: { error: ["`strict` must be known at plan"] }

no instance passes to another element unless strict is off:
  needs: "1.8"
  config: |
    resource "terraform_data" "server" {
      for_each         = local.servers
      triggers_replace = each.value
    }
    module "x" {
      source = "../../modules/stable_keys"
      value  = [for server in terraform_data.server : server.id]
      strict = local.strict
    }
    resource "terraform_data" "volume" {
      for_each = module.x.result
      input    = each.value
    }
  steps:
    - given: { locals: { servers: "{ a = 1, b = 1 }", strict: "null" } }
      plan: { validate: true }
    # One goes and its neighbour is replaced; one goes and another comes; one is replaced.
    - given: { locals: { servers: "{ b = 2 }", strict: "null" } }
      plan: { error: &refused [would have to guess, in two applies, -target, "`strict = false`"] }
    - given: { locals: { servers: "{ a = 1, c = 1 }", strict: "null" } }
      plan: { error: ['gone or are unknown: "1"', "unknown ones: value[1]"] }
    - given: { locals: { servers: "{ a = 1, b = 2 }", strict: "null" } }
      plan: { error: *refused }
    # The way out through -target.
    - given: { locals: { servers: "{ a = 1, c = 1 }", strict: "null" }, commands: [apply -auto-approve -target=terraform_data.server] }
      plan:
        only_actions:
          module.x.value_stable_keys.this: update
          terraform_data.volume["1"]: delete
          terraform_data.volume["2"]: create
    # The way out in two applies.
    - given: { locals: { servers: "{ a = 1 }", strict: "null" } }
    - given: { locals: { servers: "{ a = 1, d = 1 }", strict: "null" } }
      plan: { actions: { 'terraform_data.volume["2"]': absent, 'terraform_data.volume["3"]': create } }
    - given: { locals: { servers: "{ a = 1, d = 2 }", strict: "false" } }
      plan: { actions: { 'terraform_data.volume["3"]': update } }
    - given: { locals: { servers: "{ d = 3 }", strict: "false" } }
      plan: { warnings: ['gone or are unknown: "0", "3". The places of the unknown elements do not tell which of them they replace, so value[0] gets "0".'] }
      next_plan: { warnings: [] }
    # An earlier guess fails no later plan, and a refusal does not stand in the way of a destroy.
    - given: { locals: { servers: "{ d = 3 }", strict: "null" } }
      plan: { only_actions: {} }
    - given: { locals: { servers: "{ d = 4 }", strict: "null" }, commands: [destroy -auto-approve] }

a set that is unknown as a whole does not replace every instance unasked:
  needs: "1.8"
  config: |
    resource "terraform_data" "up" {
      count            = 5
      triggers_replace = count.index == 2 ? local.revision : 0
    }
    locals {
      ids = terraform_data.up[*].id
      forms = {
        set    = provider::value::assume_length(toset(local.ids), 5, 5)
        listed = provider::value::assume_length(tolist(toset(local.ids)), 5, 5)
        list   = local.ids
      }
    }
    module "x" {
      source = "../../modules/stable_keys"
      value  = local.forms[local.form]
      strict = false
    }
    resource "terraform_data" "each" {
      for_each         = module.x.result
      triggers_replace = each.value
    }
    output "unknown" { value = length(module.seen.unknown_paths) }
    module "seen" {
      source = "../../modules/is_known"
      value  = module.x.result
    }
  steps:
    - given: { locals: { revision: "1", form: '"set"' } }
      apply: { outputs: { unknown: 5 } }
      next_plan: { changes: only_outputs }
    - given: { locals: { revision: "2", form: '"set"' } }
      plan: { error: [every instance would be updated or replaced, pass the list itself] }
    # The list in place of the set changes the order, and no key.
    - given: { locals: { revision: "1", form: '"list"' } }
      plan: { only_actions: { module.x.value_stable_keys.this: update } }
    - given: { locals: { revision: "2", form: '"list"' } }
      apply: { outputs: { unknown: 1 } }
      next_plan: { changes: only_outputs }
    - given: { locals: { revision: "3", form: '"listed"' } }
      apply: { outputs: { unknown: 5 } }
      next_plan: { changes: only_outputs }

refresh-only pairs no key with another's element:
  # An earlier Terraform cannot apply a saved refresh that changes only an output.
  needs: { terraform: "1.11", opentofu: "1.8" }
  config: |
    module "x" {
      source = "../../modules/stable_keys"
      value  = local.value
    }
    output "held" { value = module.x.result }
  steps:
    - given: { locals: { value: '["a", "b", "c"]' } }
    - given: { locals: { value: '["x", "a", "b", "c"]' } }
      plan: { args: [-refresh-only] }
      apply: { outputs: { held: { "0": a, "1": b, "2": c } } }
      next_plan: { changes: resources }
    - given: { locals: { value: '["c", "y", "a"]' } }
      plan: { args: [-refresh-only] }
      apply: { outputs: { held: { "0": a, "2": c } } }
      next_plan: { changes: resources }

the resource refuses arguments that do not match in plain words:
  config: |
    resource "value_stable_keys" "x" {
      digests         = "a"
      digests_at_plan = local.at_plan
      preferred_keys  = local.preferred
    }
  steps:
    - given: { locals: { at_plan: local.u, preferred: "null" } }
      plan: { error: ["`digests_at_plan` must be known at plan"], hides: &source [.rs] }
    - given: { locals: { at_plan: '"a"', preferred: "{ 0 = local.u }" } }
      plan: { error: ["`preferred_keys` must be known at plan"], hides: *source }

what has no known length or keys fails the plan, and can still be destroyed:
  needs: "1.8"
  config: |
    resource "value_promise" "v" { value = local.revision }
    module "x" {
      source = "../../modules/stable_keys"
      value  = local.value
    }
    resource "value_stash" "each" { for_each = module.x.result }
  steps:
    - given: { locals: { revision: "1", value: value_promise.v.result } }
      plan: { validate: true, error: &advice [assume_length, assume_keys, last_known] }
    - given: { locals: { revision: "1", value: 'toset(["a", tostring(value_promise.v.result)])' } }
      plan: { error: [pass the list itself] }
    - given: { locals: { revision: "1", value: "null" } }
      plan: { error: [must not be null] }
    - given: { locals: { revision: "1", value: "[1]" } }
    - given: { locals: { revision: "2", value: "range(value_promise.v.result)" } }
      plan: { error: *advice }
    - given: { commands: [destroy -auto-approve] }
      plan: { error: *advice }

under depends_on it takes known elements and refuses unknown ones:
  needs: "1.8"
  config: |
    resource "value_stash" "first" { value = local.revision }
    module "x" {
      source     = "../../modules/stable_keys"
      value      = local.value
      depends_on = [value_stash.first]
    }
    output "held" { value = module.x.result }
  steps:
    - given: { locals: { revision: "1", value: '["a", "b"]' } }
    - given: { locals: { revision: "2", value: '["b", "c"]' } }
      apply: { outputs: { held: { "1": b, "2": c } } }
    - given: { locals: { revision: "3", value: '["b", local.u]' } }
      plan: { error: [a depends_on around this module] }
