# The last_known module, with each edge that docs/unknown-values.md states.

it fails closed when it is added, renamed or replaced while the value is unknown:
  needs: "1.8"
  config: |
    resource "value_promise" "keys" { value = toset(local.keys) }
    resource "value_stash" "each" { for_each = local.result }
  steps:
    - given: { locals: { keys: '["a", "b", "c"]', result: 'toset(["a", "b", "c"])' } }
    - given:
        locals: &changed { keys: '["a", "b", "c", "d"]', result: module.x.result }
        files:
          module.tf: &without_initial |
            module "x" {
              source = "../../modules/last_known"
              value  = value_promise.keys.result
            }
        commands: [init]
      plan: { validate: true, error: &nothing [nothing is remembered, "`moved` block", -target] }
    - given: { locals: { keys: '["a", "b", "c"]', result: module.x.result } }
      plan: { only_actions: { module.x.value_sensitive_memory.last: create } }
    - given: { locals: *changed }
      plan: { args: [-replace=module.x.value_sensitive_memory.last], error: *nothing }
    - given: { commands: [state mv module.x module.old_name] }
      plan: { error: *nothing }
    # Asked for, it destroys, and under a warning of its own.
    - given:
        commands: [state mv module.old_name module.x]
        files:
          module.tf: |
            module "x" {
              source  = "../../modules/last_known"
              value   = value_promise.keys.result
              initial = toset(["a"])
            }
      plan:
        args: [-replace=module.x.value_sensitive_memory.last]
        warnings: &initial ["nothing is remembered, so this plan uses `initial`, and destroys any instance that it does not list"]
        actions: { 'value_stash.each["a"]': no-op, 'value_stash.each["b"]': delete }
      apply: { warnings: &another [Another apply is needed] }
      next_plan: { changes: resources, warnings: [] }
    # The refusal does not stand in the way of a destroy.
    - given:
        locals: { keys: '["e"]', result: module.x.result }
        files: { module.tf: *without_initial }
        commands: [state rm module.x, destroy -auto-approve]
      plan: { error: *nothing }

it learns at apply:
  needs: "1.8"
  config: |
    resource "value_promise" "v" { value = { revision = local.revision, key = local.key } }
    module "x" {
      source  = "../../modules/last_known"
      value   = value_promise.v.result.key
      initial = null
    }
    resource "value_stash" "user" { value = module.x.result }
    output "answer" { value = [module.x.result, module.x.pending] }
  steps:
    - given: { locals: { revision: "1", key: '"a"' } }
      plan: { warnings: *initial }
      apply: { warnings: *another, outputs: { answer: [null, true] } }
      next_plan: { changes: resources }
    - given: { locals: { revision: "2", key: '"b"' } }
      plan: { warnings: &remembered [using the remembered value] }
      apply: { warnings: *another, outputs: { answer: [a, true] } }
      next_plan: { changes: resources }
    - plan: { args: [-refresh-only] }
      apply: { outputs: { answer: [a, true] } }
      next_plan: { changes: resources }
    # It turns out equal to its stand-in.
    - given: { locals: { revision: "3", key: '"b"' } }
      plan: { warnings: *remembered }
      apply: { warnings: [], outputs: { answer: [b, true] } }
      next_plan: { changes: only_outputs, warnings: [] }
    - plan: { only_actions: {} }
      apply: { outputs: { answer: [b, false] } }

per_entry lets known entries through:
  needs: "1.8"
  config: |
    module "whole" {
      source = "../../modules/last_known"
      value  = local.roles
    }
    module "entries" {
      source    = "../../modules/last_known"
      for_each  = toset(["roles", "list", "set"])
      value     = { roles = local.roles, list = local.list, set = toset(local.list) }[each.key]
      per_entry = true
    }
    module "from_initial" {
      source    = "../../modules/last_known"
      count     = length(local.list) > 3 ? 1 : 0
      value     = local.roles
      initial   = { viewer = ["first"], other = [] }
      per_entry = true
    }
    output "whole" { value = module.whole.result }
    output "entries" { value = { for name, it in module.entries : name => it.result } }
    output "from_initial" { value = module.from_initial[*].result }
  steps:
    - given: { locals: { roles: '{ admin = ["x", "y"], viewer = [], gone = [] }', list: '["p", "q", "r"]' } }
    - given: { locals: { roles: '{ admin = ["x"], viewer = [local.u], new = [local.u] }', list: '["p", local.u, "r", "s"]' } }
      plan:
        warnings:
          - "using the remembered value | Unknown until apply: value.new[0], value.viewer[0]. Its keys are known, so a for_each"
          - "value[1]. Its length is known, so the stable_keys module needs no stand-in"
          - "value[*]. If it is `toset(list)`"
          - nothing is remembered
          - 'These entries are held back, and so is any removal inside them: "new", "viewer".'
          - 'One that you removed stays until the next apply: "q".'
      apply:
        warnings: *another
        outputs:
          whole: { admin: [x, y], viewer: [], gone: [] }
          entries: { roles: { admin: [x], viewer: [] }, list: [p, q, r, s], set: [p, q, r, s] }
          from_initial: [{ admin: [x], viewer: [first] }]
      next_plan: { changes: resources, warnings: [] }

per_entry names a removed member that it holds back, and no secret:
  needs: "1.8"
  config: |
    module "x" {
      source    = "../../modules/last_known"
      for_each  = toset(["set", "lists", "secret_element", "secret_keys"])
      per_entry = true
      value = {
        set            = toset(concat(["alice"], local.others))
        lists          = { admin = ["alice"], viewer = concat(["alice"], local.others) }
        secret_element = concat(["alice"], [for it in local.others : [sensitive("hunter2-${it}")]])
        secret_keys    = sensitive({ hunter2 = local.others })
      }[each.key]
    }
    output "members" { value = [module.x["set"].result, module.x["lists"].result.viewer] }
  steps:
    - given: { locals: { others: '["bob"]' } }
    - given: { locals: { others: "[local.u]" } }
      plan:
        warnings: ['next apply: "bob".', 'inside them: "viewer".', "next apply: 1 sensitive.", "inside them: 1 sensitive."]
        hides: [hunter2]
      apply: { warnings: *another, outputs: { members: [[alice, bob], [alice, bob]] } }
      next_plan: { changes: resources, warnings: [] }
    - apply: { outputs: { members: [[a, alice], [alice, a]] } }

pass_unknown builds from empty, and then stops a needless replacement:
  needs: "1.8"
  config: |
    resource "fixture_file" "group" {
      name    = "group"
      content = local.area
    }
    resource "value_stash" "note" { value = local.revision }
    data "fixture_file" "group" {
      name       = "group"
      depends_on = [fixture_file.group, value_stash.note]
    }
    module "x" {
      source       = "../../modules/last_known"
      value        = data.fixture_file.group.content
      pass_unknown = true
    }
    # As inside a module whose caller has the depends_on.
    module "put_off" {
      source              = "../../modules/last_known"
      value               = data.fixture_file.group.content
      pass_unknown        = true
      tolerate_depends_on = true
      depends_on          = [value_stash.note]
    }
    resource "terraform_data" "network" { triggers_replace = [module.x.result, module.put_off.result] }
    output "areas" { value = terraform_data.network.triggers_replace }
    output "pending" { value = [module.x.pending, module.put_off.pending] }
  steps:
    - given: { locals: { area: '"north"', revision: "1" } }
      plan: { validate: true, unknown: [areas] }
      apply: { outputs: { areas: [north, north], pending: [false, false] } }
    - given: { locals: { area: '"north"', revision: "2" } }
      plan: { warnings: *remembered, actions: { terraform_data.network: no-op } }
      apply: { warnings: [] }
      next_plan: { changes: only_outputs, warnings: [] }
    # A real change takes a second apply.
    - given: { locals: { area: '"south"', revision: "2" } }
      plan: { warnings: *remembered, actions: { terraform_data.network: no-op } }
      apply: { warnings: *another }
      next_plan: { changes: resources, warnings: [] }
    - apply: { outputs: { areas: [south, south] } }

pass_unknown yields to initial, and passes nothing that is waited for:
  needs: "1.8"
  config: |
    module "first" {
      source       = "../../modules/last_known"
      value        = local.u
      initial      = "b"
      pass_unknown = true
    }
    module "second" {
      source       = "../../modules/last_known"
      count        = local.seconds
      value        = module.first.result
      wait_for     = [module.first.pending]
      pass_unknown = true
    }
    output "first" { value = module.first.result }
  steps:
    - given: { locals: { seconds: "1" } }
      plan: { error: [nothing is remembered, wait_for] }
    - given: { locals: { seconds: "0" } }
      plan: { warnings: *initial }
      apply: { warnings: *another, outputs: { first: b } }
      next_plan: { changes: something, warnings: [] }
    # Without its `initial`, -refresh-only gives what was learned.
    - given:
        config: |
          module "first" {
            source = "../../modules/last_known"
            value  = local.u
          }
          output "first" { value = module.first.result }
      plan: { args: [-refresh-only] }
      apply: { outputs: { first: a } }
      next_plan: { changes: resources }

wait_for keeps a second stage from taking a stand-in for the truth:
  needs: "1.8"
  steps:
    - given: { config: 'resource "value_stash" "each" { for_each = toset(["route-a"]) }' }
    - given:
        config: |
          module "first" {
            source  = "../../modules/last_known"
            value   = toset([local.u])
            initial = toset([])
          }
          module "second" {
            source   = "../../modules/last_known"
            value    = toset([for key in module.first.result : "route-${key}"])
            initial  = toset(["route-a"])
            wait_for = [module.first.pending]
          }
          resource "value_stash" "each" { for_each = module.second.result }
          output "pending" { value = module.second.pending }
      plan: { validate: true, warnings: [nothing is remembered, wait_for], actions: &kept { 'value_stash.each["route-a"]': no-op } }
      apply: { warnings: *another, outputs: { pending: true } }
      next_plan: { changes: resources, warnings: [] }
    - plan: { args: [-refresh-only], warnings: [wait_for] }
      apply: { outputs: { pending: true } }
      next_plan: { changes: resources, warnings: [] }
    - plan: { actions: *kept }
      apply: { outputs: { pending: false } }

tolerate_depends_on plans while the pin is put off:
  needs: "1.8"
  config: |
    resource "value_stash" "first" { value = local.revision }
    resource "value_promise" "v" { value = local.revision }
    module "x" {
      source              = "../../modules/last_known"
      value               = local.value
      initial             = 0
      tolerate_depends_on = local.tolerate
      depends_on          = [value_stash.first]
    }
    resource "value_stash" "counted" { count = module.x.result }
    output "answer" { value = [module.x.result, module.x.pending] }
  steps:
    - given: { locals: { revision: "1", value: value_promise.v.result, tolerate: "false" } }
      plan: { error: [tolerate_depends_on = true] }
    - given: { locals: { revision: "1", value: value_promise.v.result, tolerate: "true" } }
      plan: { validate: true, warnings: *initial }
      apply: { warnings: *another, outputs: { answer: [0, true] } }
      next_plan: { changes: resources, warnings: [] }
    # Apply cannot tell that the plan knew the value, so a known one waits too.
    - given: { locals: { revision: "2", value: "2", tolerate: "true" } }
      plan: { warnings: *remembered }
      apply: { warnings: *another, outputs: { answer: [1, true] } }
      next_plan: { changes: resources, warnings: [] }
    - apply: { outputs: { answer: [2, false] } }

tolerate_depends_on takes a known value when there is no stand-in:
  needs: "1.8"
  config: |
    resource "value_stash" "first" {}
    module "x" {
      source              = "../../modules/last_known"
      value               = local.value
      tolerate_depends_on = true
      depends_on          = [value_stash.first]
    }
    resource "value_stash" "counted" { count = module.x.result }
    output "answer" { value = [length(value_stash.counted), module.x.pending] }
  steps:
    - given: { locals: { value: length(local.u) } }
      plan: { error: [nothing is remembered] }
    - given: { locals: { value: "2" } }
      apply: { outputs: { answer: [2, false] } }

with known_or, a provider plans with the stand-in and applies with the real value:
  needs: "1.8"
  config: |
    resource "value_promise" "endpoint" { value = local.endpoint }
    locals { host = tostring(value_promise.endpoint.result) }
    module "x" {
      source = "../../modules/last_known"
      value  = local.host
    }
    provider "fixture" { folder = provider::value::known_or(local.host, module.x.result) }
    resource "fixture_file" "f" {
      count = local.endpoint == "old" ? 0 : 1
      name  = "f"
    }
  steps:
    - given:
        locals: { endpoint: '"old"' }
        files: { old/keep: "", new/keep: "" }
        commands: [apply -auto-approve -target=value_promise.endpoint]
    - given: { locals: { endpoint: '"new"' } }
      plan: { warnings: *remembered }
      apply: { warnings: *another, leaves: { old/f: null, new/f: "" } }
      next_plan: { changes: resources, warnings: [] }

a stand-in has the sensitive paths of the value, and a rotated secret leaves the state:
  needs: "1.8"
  config: |
    resource "value_promise" "secret" { value = "hunter${local.revision}" }
    locals {
      secret  = sensitive(tostring(local.revision == 1 ? "hunter1" : value_promise.secret.result))
      entries = [{ name = "a", value = "plain" }, { name = "b", value = local.secret }]
      values = {
        objects = local.entries
        maps    = tolist([for entry in local.entries : tomap(entry)])
        lists   = tomap({ a = tolist(["a", "plain"]), b = tolist(["b", local.secret]) })
        deep    = { a = { name = "a", inner = { name = "a", value = local.secret } } }
      }
    }
    module "x" {
      source   = "../../modules/last_known"
      for_each = toset(["objects", "maps", "lists", "deep"])
      value    = local.values[each.key]
    }
    resource "terraform_data" "by_name" {
      for_each = { for entry in module.x["objects"].result : entry.name => entry }
    }
    locals { result = { for name, x in module.x : name => x.result } }
    output "plain" {
      value = [local.result.objects[0].value, local.result.maps[1].name, local.result.lists.b[0], local.result.deep.a.name]
    }
    output "secret" {
      value = [for it in [local.result.objects[1].value, local.result.maps[1].value, local.result.lists.b[1], local.result.deep.a.inner.value] : issensitive(it)]
    }
    output "past_two_levels" { value = issensitive(local.result.deep.a.inner.name) }
    output "types" {
      value = nonsensitive(alltrue([for name in ["objects", "maps", "lists"] : local.result[name] == {
        objects = [{ name = "a", value = "plain" }, { name = "b", value = "hunter1" }]
        maps    = tolist([tomap({ name = "a", value = "plain" }), tomap({ name = "b", value = "hunter1" })])
        lists   = tomap({ a = tolist(["a", "plain"]), b = tolist(["b", "hunter1"]) })
      }[name]]))
    }
  steps:
    - given: { locals: { revision: "1" } }
      plan: { any_unknown: true }
      apply: { outputs: { past_two_levels: false, types: true } }
    - given: { locals: { revision: "2" } }
      plan: { warnings: *remembered, actions: { 'terraform_data.by_name["b"]': no-op } }
      apply:
        warnings: *another
        outputs: { plain: [plain, b, b, a], secret: [true, true, true, true], past_two_levels: true, types: true }
      next_plan: { changes: resources, warnings: [] }
    - apply: { state_lacks: [hunter1] }

only a secret below the second level updates its users on the way to and from a stand-in:
  needs: "1.8"
  config: |
    resource "value_promise" "gate" { value = [0, local.revision] }
    locals {
      values = {
        two   = { a = { name = "a", secret = sensitive("s") } }
        three = { a = { inner = { name = "a", secret = sensitive("s") } } }
      }
    }
    module "x" {
      source   = "../../modules/last_known"
      for_each = toset(["two", "three"])
      value    = [local.values[each.key]][value_promise.gate.result[0]]
    }
    resource "value_stash" "two" { value = module.x["two"].result }
    resource "value_stash" "three" { value = module.x["three"].result }
  steps:
    - given: { locals: { revision: "1" }, commands: [apply -auto-approve -target=value_promise.gate] }
    - given: { locals: { revision: "2" } }
      plan: { warnings: *remembered, actions: &deep { value_stash.two: no-op, value_stash.three: update } }
      apply: { warnings: [] }
      next_plan: { changes: resources, warnings: [] }
    - plan: { actions: *deep }

a known value that turns out sensitive at apply is remembered as sensitive:
  needs: "1.8"
  config: |
    resource "value_promise" "secret" { value = { secret = "s" } }
    resource "value_promise" "gate" { value = [0, local.revision] }
    variable "p" { default = "set" }
    module "conditional" {
      source = "../../modules/last_known"
      value  = var.p != null ? var.p : try(sensitive(value_promise.secret.result.secret), null)
    }
    # Only later CLIs let a conditional take the marks of its other branch. All do so for this function.
    locals { chosen = coalescelist(["hunter2"], [[sensitive("s")][length(value_promise.secret.result) - 1]])[0] }
    module "x" {
      source = "../../modules/last_known"
      value  = [local.chosen][local.index]
    }
    resource "value_stash" "user" {
      count = local.revision - 1
      value = module.x.result
    }
  steps:
    - given: { locals: { revision: "1", index: "0" } }
    - given: { locals: { revision: "2", index: "value_promise.gate.result[0]" } }
      plan: { warnings: *remembered, hides: [hunter2] }

a delete that never succeeds has a way out:
  needs: "1.8"
  config: |
    resource "terraform_data" "up" {
      triggers_replace = local.revision
      provisioner "local-exec" {
        when    = destroy
        command = "test ! -e ${self.id}.attached"
      }
    }
    module "x" {
      source  = "../../modules/last_known"
      value   = toset(["builtin", terraform_data.up.id])
      initial = toset(["builtin"])
    }
    resource "terraform_data" "attachment" {
      for_each = module.x.result
      provisioner "local-exec" { command = "touch ${each.key}.attached" }
      provisioner "local-exec" {
        when    = destroy
        command = "rm ${each.key}.attached"
      }
    }
    output "attached" { value = length(terraform_data.attachment) }
  steps:
    - given: { locals: { revision: "1" }, commands: [apply -auto-approve] }
      apply: { outputs: { attached: 2 } }
    - given: { locals: { revision: "2" } }
      plan: { warnings: *remembered }
      apply: { error: [exit status 1] }
    - plan:
        args: [-replace=module.x.value_sensitive_memory.last]
        warnings: *initial
        actions: { 'terraform_data.attachment["builtin"]': no-op }
      apply: { warnings: *another, outputs: { attached: 1 } }
      next_plan: { changes: resources, warnings: [] }
    - apply: { outputs: { attached: 2 } }

an apply that fails before the memory learns leaves the earlier value:
  needs: "1.8"
  config: |
    resource "fixture_file" "up" {
      name  = "up"
      fault = local.fault
    }
    module "x" {
      source = "../../modules/last_known"
      value  = [toset(local.keys), [toset(local.keys)][fixture_file.up.size]][local.is_known ? 0 : 1]
    }
    resource "value_stash" "each" { for_each = module.x.result }
  steps:
    - given: { locals: { keys: '["a", "b"]', fault: "null", is_known: "true" } }
    - given: { locals: { keys: '["a"]', fault: '"error"', is_known: "true" } }
      apply: { error: [Asked to fail] }
    - given: { locals: { keys: '["a"]', fault: "null", is_known: "false" }, commands: [taint fixture_file.up] }
      plan: { warnings: *remembered, actions: { 'value_stash.each["b"]': create } }
      apply: { warnings: *another }
      next_plan: { changes: resources, warnings: [] }

an ephemeral value is refused:
  needs: { terraform: "1.10", opentofu: "1.11" }
  config: |
    variable "token" {
      default   = "a"
      ephemeral = true
    }
    module "x" {
      source = "../../modules/last_known"
      value  = var.token
    }
  steps:
    - plan: { error: [phemeral] }

any text is remembered as it is:
  needs: "1.8"
  config: |
    module "x" {
      source = "../../modules/last_known"
      value  = [{ "\n\u0301" = "\t\u0307 \U0001F600 \\u0041" }][local.zero]
    }
    output "held" { value = module.x.result }
  steps:
    - given: { locals: { zero: "0" } }
    - given: { locals: { zero: length(local.u) - 1 } }
      plan: { warnings: *remembered }
      apply: { warnings: [], outputs: { held: { "\n\u0301": "\t\u0307 \U0001F600 \\u0041" } } }
      next_plan: { warnings: [] }

a targeted plan warns too:
  needs: "1.8"
  config: |
    module "x" {
      source  = "../../modules/last_known"
      value   = local.u
      initial = "b"
    }
    resource "value_stash" "user" { value = module.x.result }
  steps:
    - plan: { args: [-target=value_stash.user], warnings: [nothing is remembered, -target] }
      apply: { warnings: [Another apply is needed, -target] }
      next_plan: { changes: resources, warnings: [] }

its parts refuse other callers in plain words:
  config: |
    resource "value_sensitive_memory" "x" { facts = local.facts }
  steps:
    - given: { locals: { facts: local.u } }
      plan: { error: &not_ours [Not from the last_known module], hides: [.rs] }
    - given: { locals: { facts: "{ has_initial = 1 }" } }
      plan: { error: *not_ours }
