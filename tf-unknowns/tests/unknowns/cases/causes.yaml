only_the_instances_that_fail_and_only_their_causes:
  files:
    main.tf: |
      variable "is_on" { default = false }
      resource "terraform_data" "id" { for_each = toset(["a", "b", "c"]) }
      module "keyed" {
        source   = "./gate"
        for_each = { a = true, b = false }
        name     = each.value ? terraform_data.id[each.key].id : "known"
      }
      module "again" {
        source = "./gate"
        name   = var.is_on ? terraform_data.id["b"].id : terraform_data.id["c"].id
      }
      module "fine" {
        source = "./gate"
        name   = "known"
      }
      module "unknown" {
        source   = "./gate"
        for_each = { for it in [terraform_data.id["b"].id] : it => it... }
        name     = terraform_data.id["a"].id
      }
      resource "terraform_data" "either" {
        count = length(fileexists("none") ? terraform_data.id["a"].id : terraform_data.id["b"].id)
      }
      resource "terraform_data" "tried" { for_each = try({ known = terraform_data.id["c"].id }, {}) }
      resource "terraform_data" "relay" { input = { name = terraform_data.id["a"].id, other = terraform_data.id["b"].id } }
      resource "terraform_data" "relayed" { count = length(terraform_data.relay.input.name) }
      resource "terraform_data" "directive" {
        count = length(<<-TEXT
          %{ for key, it in terraform_data.id }%{ if key == "c" }${it.id}%{ endif }%{ endfor }
        TEXT
        )
      }
      resource "terraform_data" "old_splat" { count = length(values(terraform_data.id).*.id[1]) }
    gate/main.tf: |
      variable "name" {}
      resource "terraform_data" "gate" { count = length(var.name) }
  problems: |
    for_each module.unknown: staging at main.tf:18
      terraform_data.id["b"].id created at main.tf:18
    count terraform_data.either: staging at main.tf:22
      one of: terraform_data.id["a"].id created at main.tf:22
      one of: terraform_data.id["b"].id created at main.tf:22
    for_each terraform_data.tried: staging, drop_try at main.tf:24
      terraform_data.id["c"].id created at main.tf:24
    count terraform_data.relayed: staging, assumption at main.tf:26
      terraform_data.relay.input.name created at main.tf:26
        terraform_data.id["a"].id created at main.tf:25
    count terraform_data.directive: staging at main.tf:29
      terraform_data.id["c"].id created at main.tf:29
    count terraform_data.old_splat: staging at main.tf:33
      terraform_data.id["b"].id created at main.tf:33
    count module.keyed["a"].terraform_data.gate: staging at main.tf:6
      terraform_data.id["a"].id created at main.tf:6
    count module.again.terraform_data.gate: staging at main.tf:10
      terraform_data.id["c"].id created at main.tf:10

an_import_with_unknown_keys:
  files:
    main.tf: |
      resource "terraform_data" "snapshot" {}
      resource "terraform_data" "volume" { for_each = toset(["a"]) }
      import {
        for_each = toset([terraform_data.snapshot.id])
        to       = terraform_data.volume[each.key]
        id       = each.key
      }
  problems: |
    for_each terraform_data.volume: staging at main.tf:4
      terraform_data.snapshot.id created at main.tf:4

a_replacement_that_follows_from_a_real_change_is_no_problem:
  files:
    main.tf: |
      variable "edition" { default = 1 }
      resource "terraform_data" "real" { triggers_replace = var.edition }
      resource "terraform_data" "follows" { triggers_replace = terraform_data.real.id }
      resource "terraform_data" "mixed" { triggers_replace = [timestamp(), terraform_data.real.id] }
      resource "terraform_data" "known_part" { triggers_replace = { at = timestamp(), edition = var.edition } }
      resource "terraform_data" "updated" { input = { at = timestamp(), known = 1 } }
      data "terraform_remote_state" "lookup" {
        backend  = "local"
        config   = { path = "other.state" }
        defaults = { id = terraform_data.real.id }
      }
      resource "terraform_data" "through_read" { triggers_replace = data.terraform_remote_state.lookup.outputs.area }
      output "ids" { value = { known = 1, new = terraform_data.follows.id } }
  applies: [""]
  options: -var=edition=2
  problems: ""
  addresses:
    terraform_data.follows.id: |
      unknown terraform_data.follows.id: staging at main.tf:3
        terraform_data.follows.id replaced triggers_replace
          terraform_data.real.id replaced triggers_replace at main.tf:3
    terraform_data.follows.triggers_replace: |
      unknown terraform_data.follows.triggers_replace: staging at main.tf:3
        terraform_data.real.id replaced triggers_replace at main.tf:3
    terraform_data.updated: |
      unknown terraform_data.updated: plantimestamp at main.tf:6
        terraform_data.updated.output updated input
          timestamp() never_known at main.tf:6
        timestamp() never_known at main.tf:6
    terraform_data.updated.input.known: ""
    output.ids.known: ""

a_read_waits_for_a_whole_module_and_is_told_once:
  files:
    main.tf: |
      variable "note" { default = "first" }
      module "base" {
        source = "./base"
        note   = var.note
      }
      resource "terraform_data" "calm" {}
      data "terraform_remote_state" "area" {
        backend    = "local"
        config     = { path = "other.state" }
        depends_on = [terraform_data.calm, module.base]
      }
      resource "terraform_data" "disk" {
        count            = 2
        triggers_replace = data.terraform_remote_state.area.outputs.area
      }
    base/main.tf: |
      variable "note" {}
      resource "terraform_data" "noted" { input = var.note }
      resource "terraform_data" "calm" {}
  applies: [""]
  options: -var=note=second
  problems: |
    replacement terraform_data.disk[0]: staging, reference at main.tf:10
      data.terraform_remote_state.area.outputs read_at_apply depends_on at main.tf:14
        module.base.terraform_data.noted updated input at main.tf:10
    replacement terraform_data.disk[1]: staging, reference at main.tf:10
      data.terraform_remote_state.area.outputs read_at_apply depends_on at main.tf:14
        module.base.terraform_data.noted updated input at main.tf:10
  text: |
    error: terraform_data.disk[0] and terraform_data.disk[1] will be replaced only because the plan does not know `triggers_replace`
      --> main.tf:14:22
       |
    14 |   triggers_replace = data.terraform_remote_state.area.outputs.area
       |                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unknown, so it counts as changed
       |
    cause: data.terraform_remote_state.area.outputs is unknown, because the data source will be read during apply, held back by `depends_on`
    because: module.base.terraform_data.noted will be updated in `input`
      --> main.tf:10:38
       |
    10 |   depends_on = [terraform_data.calm, module.base]
       |                                      ----------- the read waits for this
    help: apply the cause first: `tf-unknowns apply` does that and then the rest, or by hand
       |
       = run: terraform apply -target=module.base.terraform_data.noted
       = you assert: this part can be applied before you have seen the plan of the rest
    or: drop the `depends_on`, and give whatever has to come after module.base a reference to it
       |
    10 -   depends_on = [terraform_data.calm, module.base]
    10 +   depends_on = [terraform_data.calm]
       |
       = you assert: the data source reads the same before and after any change of module.base, even in a fresh deployment
       = not yet tried: `tf-unknowns fix --accept reference` proves and writes it

    This plan puts off 1 read until apply. To see what it hides, run `tf-unknowns review`.
  paste: [reference]
