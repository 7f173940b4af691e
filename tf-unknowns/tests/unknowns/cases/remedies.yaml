known_keys_for_each_way_of_making_unknown_ones:
  files:
    main.tf: |
      resource "terraform_data" "one" {}
      resource "terraform_data" "listed" { count = 1 }
      resource "terraform_data" "named" { for_each = toset(["a"]) }
      locals { ids = toset(terraform_data.listed[*].id) }
      resource "terraform_data" "literal" {
        for_each = toset([terraform_data.one.id, "fixed"])
        input    = "${each.key}!"
      }
      resource "terraform_data" "through_local" { for_each = local.ids }
      resource "terraform_data" "looped" { for_each = toset([for it in terraform_data.named : it.id]) }
      resource "terraform_data" "values" { for_each = toset(values(terraform_data.named)[*].id) }
      resource "terraform_data" "keyed" {
        for_each = { for it in terraform_data.named : it.id => it }
        input    = upper(each.key)
      }
      resource "terraform_data" "switched" { for_each = true ? toset([terraform_data.one.id]) : [] }
      module "theirs" {
        source  = "./vendor/theirs"
        entries = { (terraform_data.one.id) = 1 }
      }
    vendor/theirs/main.tf: |
      variable "entries" { type = map(number) }
      resource "terraform_data" "entry" { for_each = var.entries }
  problems: |
    for_each terraform_data.literal: staging, known_keys at main.tf:6
      terraform_data.one.id created at main.tf:6
    for_each terraform_data.through_local: staging, known_keys, stable_keys at main.tf:9
      terraform_data.listed[0].id created at main.tf:4
    for_each terraform_data.looped: staging, known_keys, stable_keys at main.tf:10
      terraform_data.named["a"].id created at main.tf:10
    for_each terraform_data.values: staging, known_keys, stable_keys at main.tf:11
      terraform_data.named["a"].id created at main.tf:11
    for_each terraform_data.keyed: staging, known_keys at main.tf:13
      terraform_data.named["a"].id created at main.tf:13
    for_each terraform_data.switched: staging, known_keys at main.tf:16
      terraform_data.one.id created at main.tf:16
    for_each module.theirs.terraform_data.entry: staging, known_keys at main.tf:19
      terraform_data.one.id created at main.tf:19
  paste: [known_keys]

other_ways_to_write_the_same_value:
  files:
    main.tf: |
      resource "terraform_data" "range" { input = "10.0.0.0/16" }
      resource "terraform_data" "network" { input = terraform_data.range.output }
      resource "terraform_data" "settings" { input = { zones = ["a", "b"] } }
      locals { ranges = cidrsubnets(terraform_data.network.output, 8, 4, 8) }
      resource "terraform_data" "counted" { count = length(local.ranges) }
      resource "terraform_data" "keyed" { for_each = toset(cidrsubnets(terraform_data.network.output, [for _ in [1, 2] : 4]...)) }
      resource "terraform_data" "zone" { for_each = toset(terraform_data.settings.output.zones) }
      resource "terraform_data" "tested" { count = terraform_data.network.output == "" ? 0 : 1 }
      output "same_ranges" {
        value = true
        precondition {
          condition     = join(" ", local.ranges) == "10.0.0.0/24 10.0.16.0/20 10.0.32.0/24"
          error_message = "The remedy has changed the ranges."
        }
      }
  problems: |
    count terraform_data.counted: cidrsubnet, staging at main.tf:4
      terraform_data.network.output created at main.tf:4
    for_each terraform_data.keyed: staging, known_keys at main.tf:6
      terraform_data.network.output created at main.tf:6
    for_each terraform_data.zone: input, staging, known_keys at main.tf:7
      terraform_data.settings.output created at main.tf:7
    count terraform_data.tested: staging, coalesce at main.tf:8
      terraform_data.network.output created at main.tf:8
  paste: [cidrsubnet, known_keys, input, coalesce]

assumptions_that_the_user_fills_in:
  providers: ours
  files:
    main.tf: |
      terraform {
        required_providers { terraform = { source = "terraform.io/builtin/terraform" } }
      }
      resource "terraform_data" "seed" { input = "x" }
      locals { x = terraform_data.seed.output }
      resource "terraform_data" "name" { input = local.x }
      resource "terraform_data" "list" { input = split(",", local.x) }
      resource "terraform_data" "map" { input = tomap({ (local.x) = 1 }) }
      resource "terraform_data" "text" { input = local.x }
      module "all" {
        source = "./vendor/all"
        name   = terraform_data.name.output
        list   = terraform_data.list.output
        map    = terraform_data.map.output
        text   = terraform_data.text.output
      }
    vendor/all/main.tf: |
      variable "name" { type = string }
      variable "list" { type = list(string) }
      variable "map" { type = map(number) }
      variable "text" { type = string }
      resource "terraform_data" "name" { for_each = toset([var.name]) }
      resource "terraform_data" "list" { count = length(var.list) }
      resource "terraform_data" "map" { for_each = var.map }
      resource "terraform_data" "text" { count = var.text != null && var.text != "" ? 1 : 0 }
  problems: |
    for_each module.all.terraform_data.name: staging, assumption at main.tf:12
      terraform_data.name.output created at main.tf:12
    count module.all.terraform_data.list: staging, assumption at main.tf:13
      terraform_data.list.output created at main.tf:13
    for_each module.all.terraform_data.map: staging, assumption at main.tf:14
      terraform_data.map.output created at main.tf:14
    count module.all.terraform_data.text: staging, assumption at main.tf:15
      terraform_data.text.output created at main.tf:15
  paste: [assumption]
  fill:
    EXPECTED: '"x"'
    LENGTH: "1"
    KEYS: x
    PREFIX: x
    terraform_data.map.output, [: tomap(terraform_data.map.output), [

stable_keys_when_instances_exist:
  providers: ours
  files:
    main.tf: |
      variable "subnets" { default = 1 }
      resource "terraform_data" "subnet" { count = var.subnets }
      resource "terraform_data" "attachment" {
        for_each = toset(terraform_data.subnet[*].id)
        input    = each.key
      }
  applies: [-target=terraform_data.subnet, ""]
  options: -var=subnets=2
  problems: |
    for_each terraform_data.attachment: staging, known_keys, stable_keys at main.tf:4
      terraform_data.subnet[1].id created at main.tf:4
  paste: [stable_keys]

last_known_when_the_cause_is_replaced:
  providers: ours
  files:
    main.tf: |
      variable "edition" { default = 1 }
      resource "terraform_data" "cluster" { triggers_replace = var.edition }
      resource "terraform_data" "node" { count = length(split("-", terraform_data.cluster.id)) }
  applies: [-target=terraform_data.cluster, ""]
  options: -var=edition=2
  problems: |
    count terraform_data.node: staging, last_known at main.tf:3
      terraform_data.cluster.id replaced triggers_replace at main.tf:3
  paste: [last_known]

what_changes_with_each_call_is_ignored_or_kept:
  files:
    main.tf: |
      resource "terraform_data" "bare" { triggers_replace = timestamp() }
      resource "terraform_data" "after" { triggers_replace = terraform_data.bare.id }
      resource "terraform_data" "listed" {
        triggers_replace = { fixed = 1, id = uuid() }
        lifecycle {
          ignore_changes = [input]
        }
      }
      module "theirs" {
        source = "./vendor/theirs"
        name   = uuid()
      }
    vendor/theirs/main.tf: |
      variable "name" {}
      resource "terraform_data" "named" { triggers_replace = var.name }
  applies: [""]
  problems: |
    replacement terraform_data.after: staging, ignore_changes, plantimestamp at main.tf:1
      terraform_data.bare.id replaced triggers_replace at main.tf:2
        timestamp() never_known at main.tf:1
    replacement terraform_data.bare: staging, ignore_changes, plantimestamp at main.tf:1
      timestamp() never_known at main.tf:1
    replacement terraform_data.listed: staging, ignore_changes at main.tf:6
      uuid() never_known at main.tf:4
    replacement module.theirs.terraform_data.named: staging, ignore_changes at main.tf:11
      uuid() never_known at main.tf:11
  paste: [ignore_changes]

a_count_from_uuid_is_kept_and_then_staged:
  files:
    main.tf: |
      resource "terraform_data" "some" { count = length(split("-", uuid())) }
  problems: |
    count terraform_data.some: ignore_changes, last_known at main.tf:1
      uuid() never_known at main.tf:1
  paste: [ignore_changes]

a_direct_reference_holds_a_read_back:
  files:
    main.tf: |
      variable "note" { default = "first" }
      resource "terraform_data" "folder" { input = { file = "other.state", note = var.note } }
      data "terraform_remote_state" "folder" {
        backend = "local"
        config  = { path = terraform_data.folder.input.file }
      }
      resource "terraform_data" "disk" { triggers_replace = data.terraform_remote_state.folder.outputs.area }
  applies: [""]
  options: -var=note=second
  problems: |
    replacement terraform_data.disk: staging, reference at main.tf:5
      data.terraform_remote_state.folder.outputs read_at_apply at main.tf:7
        terraform_data.folder updated input at main.tf:5
  paste: [reference]

new_keys_for_a_shared_module_and_for_a_block_that_is_picked_by_key:
  files:
    main.tf: |
      variable "is_new" { default = false }
      resource "terraform_data" "id" { count = var.is_new ? 1 : 0 }
      module "old" {
        source = "./attach"
        ids    = ["known"]
      }
      module "new" {
        source = "./attach"
        ids    = terraform_data.id[*].id
      }
      resource "terraform_data" "picked" { for_each = toset([for it in terraform_data.id : it.id]) }
      output "picked" { value = [for it in terraform_data.id : terraform_data.picked[it.id].id] }
    attach/main.tf: |
      variable "ids" {}
      resource "terraform_data" "attachment" { for_each = toset(var.ids) }
  applies: [""]
  options: -var=is_new=true
  problems: |
    for_each terraform_data.picked: staging, known_keys, stable_keys at main.tf:11
      terraform_data.id[0].id created at main.tf:11
    for_each module.new.terraform_data.attachment: staging, known_keys, stable_keys at main.tf:9
      terraform_data.id[0].id created at main.tf:9

staging_spares_what_is_replaced_for_nothing:
  files:
    main.tf: |
      variable "note" { default = "first" }
      resource "terraform_data" "noted" { input = var.note }
      data "terraform_remote_state" "area" {
        backend    = "local"
        config     = { path = "other.state" }
        depends_on = [terraform_data.noted]
      }
      resource "terraform_data" "disk" { triggers_replace = data.terraform_remote_state.area.outputs.area }
      resource "terraform_data" "copy" {
        triggers_replace = terraform_data.disk.id
      }
  applies: [""]
  options: -var=note=second
  problems: |
    replacement terraform_data.copy: staging, reference at main.tf:6
      terraform_data.disk.id replaced triggers_replace at main.tf:10
        data.terraform_remote_state.area.outputs read_at_apply depends_on at main.tf:8
          terraform_data.noted updated input at main.tf:6
    replacement terraform_data.disk: staging, reference at main.tf:6
      data.terraform_remote_state.area.outputs read_at_apply depends_on at main.tf:8
        terraform_data.noted updated input at main.tf:6
  paste: [staging]

a_try_in_a_module_loses_the_length_of_a_list:
  files:
    main.tf: |
      resource "terraform_data" "key" {}
      module "bucket" {
        source = "./vendor/bucket"
        rules  = [{ key = terraform_data.key.id }]
      }
    vendor/bucket/main.tf: |
      variable "rules" { type = any }
      locals { rules = try(jsondecode(var.rules), var.rules) }
      resource "terraform_data" "rules" { count = length(local.rules) > 0 ? 1 : 0 }
  problems: |
    count module.bucket.terraform_data.rules: staging at main.tf:4
      terraform_data.key.id created at main.tf:4
  says: ["note: the `try` at vendor/bucket/main.tf:2 loses the length"]

two_problems_with_one_cause_each_show_their_own_line:
  files:
    main.tf: |
      resource "terraform_data" "group" {}
      locals { id = terraform_data.group.id }
      module "first" {
        source = "./vendor/rules"
        names  = [local.id]
      }
      module "second" {
        source = "./vendor/rules"
        ids    = compact([local.id])
      }
      module "third" {
        source = "./vendor/rules"
        ids    = distinct([local.id])
      }
    vendor/rules/main.tf: |
      variable "names" { default = [] }
      variable "ids" { default = [] }
      resource "terraform_data" "named" { for_each = toset(var.names) }
      resource "terraform_data" "counted" { count = length(var.ids) }
  problems: |
    for_each module.first.terraform_data.named: staging at main.tf:5
      terraform_data.group.id created at main.tf:2
    count module.second.terraform_data.counted: staging at main.tf:9
      terraform_data.group.id created at main.tf:2
    count module.third.terraform_data.counted: staging at main.tf:13
      terraform_data.group.id created at main.tf:2
  says: ["5 |   names  = [local.id]", "9 |   ids    = compact([local.id])", "13 |   ids    = distinct([local.id])"]

keys_that_the_user_passes_to_a_module_are_mended_in_the_users_line:
  files:
    main.tf: |
      resource "terraform_data" "zone" {}
      module "by_id" {
        source  = "./vendor/dns"
        records = { for id in [terraform_data.zone.id] : id => { zone = id } }
      }
      module "by_name" {
        source  = "./vendor/dns"
        records = { (basename(terraform_data.zone.id)) = { zone = "fixed" } }
      }
    vendor/dns/main.tf: |
      variable "records" { type = map(object({ zone = string, name = optional(string) })) }
      variable "create" { default = true }
      resource "terraform_data" "record" {
        for_each = { for key, it in var.records : key => it if var.create }
        input    = coalesce(each.value.name, each.key)
      }
  problems: |
    for_each module.by_id.terraform_data.record: staging, known_keys at main.tf:4
      terraform_data.zone.id created at main.tf:4
    for_each module.by_name.terraform_data.record: staging, known_keys at main.tf:8
      terraform_data.zone.id created at main.tf:8
  says:
    - "{ for key, id in { zone = terraform_data.zone.id } : key => { zone = id } }"
    - the addresses of module.by_name.terraform_data.record may change
    - vendor/dns/main.tf:5, which reads the keys
  paste: [known_keys]

a_read_that_is_put_off_points_to_review:
  files:
    main.tf: |
      variable "note" { default = "first" }
      resource "terraform_data" "noted" { input = var.note }
      data "terraform_remote_state" "area" {
        backend    = "local"
        config     = { path = "other.state" }
        depends_on = [terraform_data.noted]
      }
      resource "terraform_data" "grant" { input = data.terraform_remote_state.area.outputs.area }
  applies: [""]
  options: -var=note=second
  problems: ""
  says: ["This plan puts off 1 read until apply. To see what it hides, run `tf-unknowns review`."]
