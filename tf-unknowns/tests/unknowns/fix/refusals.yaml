a_build_that_is_meant_to_run_every_time:
  case:
    files:
      main.tf: |
        resource "terraform_data" "build" {
          triggers_replace = timestamp()
          provisioner "local-exec" { command = "echo built" }
        }
    exists: true
    code: 2
    says: [tf-unknowns apply, --accept ignore_changes, its provisioner does not have to run again]

a_depends_on_that_a_fresh_deployment_may_need:
  case:
    files:
      other.state: '{"version":4,"serial":1,"lineage":"x","outputs":{"area":{"value":"north","type":"string"}}}'
      main.tf: |
        variable "rev" { default = 1 }
        resource "terraform_data" "group" { input = var.rev }
        data "terraform_remote_state" "group" {
          backend    = "local"
          config     = { path = "other.state" }
          depends_on = [terraform_data.group]
        }
        resource "terraform_data" "network" { triggers_replace = data.terraform_remote_state.group.outputs.area }
    exists: true
    arguments: --accept known_keys -- -var=rev=2
    code: 2
    says: [apply -target=terraform_data.group, --accept reference, fresh deployment]

a_try_that_a_variable_may_need:
  case:
    files:
      main.tf: |
        variable "tier" { default = "gold" }
        resource "terraform_data" "zone" {}
        locals { records = { gold = { www = terraform_data.zone.id } } }
        resource "terraform_data" "record" { for_each = try(local.records[var.tier], {}) }
    code: 2
    says: [--accept drop_try, "`local.records[var.tier]` never fails"]

sizes_that_only_today_are_these:
  case:
    files:
      main.tf: |
        variable "bits" { default = 8 }
        resource "terraform_data" "seed" { input = "10.0.0.0/16" }
        resource "terraform_data" "net" { input = terraform_data.seed.output }
        resource "terraform_data" "subnet" { count = length(cidrsubnets(terraform_data.net.output, var.bits, 4)) }
    code: 2
    says: ["left: the `count` of terraform_data.subnet"]

a_vendored_module:
  case:
    files:
      main.tf: |
        module "dns" { source = "./vendor/dns" }
      vendor/dns/main.tf: |
        resource "terraform_data" "zone" {}
        resource "terraform_data" "record" { for_each = try({ www = terraform_data.zone.id }, {}) }
    code: 2
    says: [Nothing is edited]

a_module_that_makes_names_from_its_keys:
  case:
    files:
      main.tf: |
        resource "terraform_data" "zone" {}
        module "dns" {
          source  = "./vendor/dns"
          records = { for id in [terraform_data.zone.id] : id => "A" }
        }
      vendor/dns/main.tf: |
        variable "records" {}
        resource "terraform_data" "record" {
          for_each = var.records
          input    = each.key
        }
    arguments: --accept known_keys
    code: 2
    says: ["`known_keys` for you to finish"]

a_safe_edit_whose_plan_replaces_what_stages_would_keep:
  case:
    files:
      main.tf: |
        variable "note" { default = "first" }
        resource "terraform_data" "seed" { input = { note = var.note, range = "10.0.0.0/16" } }
        resource "terraform_data" "net" { input = terraform_data.seed.output.range }
        locals { ranges = cidrsubnets(terraform_data.net.output, 8, 8) }
        resource "terraform_data" "subnet" {
          count            = length(local.ranges)
          triggers_replace = local.ranges[count.index]
        }
    exists: true
    arguments: -- -var=note=second
    code: 2
    says: ["destroys or replaces terraform_data.subnet[0]"]

keys_that_no_moved_block_can_follow:
  case:
    files:
      main.tf: |
        variable "note" { default = "first" }
        resource "terraform_data" "seed" { input = { note = var.note, name = "a" } }
        resource "terraform_data" "name" { input = terraform_data.seed.output.name }
        resource "terraform_data" "link" { for_each = toset([terraform_data.name.output]) }
    exists: true
    arguments: --accept known_keys -- -var=note=second
    code: 2
    says: ['destroys or replaces terraform_data.link["a"]']

an_edit_whose_plan_has_a_new_error:
  case:
    files:
      main.tf: |
        resource "terraform_data" "secret" { input = sensitive(["a"]) }
        resource "terraform_data" "named" { for_each = toset(terraform_data.secret.output) }
    code: 2
    says: ["`input` is not proven: its plan fails with a new error"]

an_assumption_whose_provider_cannot_be_installed:
  case:
    files:
      main.tf: |
        resource "terraform_data" "seed" { input = "x" }
        resource "terraform_data" "key" { input = terraform_data.seed.output }
        resource "terraform_data" "grant" { count = terraform_data.key.output != null ? 1 : 0 }
    arguments: --accept assumption
    code: 2
    says: ["the `value` provider cannot be installed"]

a_plan_that_fails_for_another_reason:
  case:
    files:
      main.tf: |
        resource "terraform_data" "a" { input = file("missing") }
    code: 1
    says: [Invalid function argument]

a_plan_of_only_a_part:
  case:
    files:
      main.tf: |
        resource "terraform_data" "a" {}
    arguments: -- -target=terraform_data.a
    code: 1
    says: [leave out -target]
