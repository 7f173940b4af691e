# Each is judged by `oracle.rs`. An `output` whose `input` is another's `output` is an unknown that
# no edit can read sooner, and that comes out the same in every state.

input:
  case:
    files:
      main.tf: |
        variable "zones" {
          type    = list(string)
          default = ["a", "b"]
        }
        resource "terraform_data" "output" { input = { output = var.zones } }
        resource "terraform_data" "zone" {
          for_each = toset(terraform_data.output.output.output)
          input    = each.key
        }
    change: -var=zones=["a","c","d"]
    writes: [toset(terraform_data.output.input.output)]

cidrsubnet_in_a_loop_captures_no_name:
  case:
    files:
      main.tf: |
        variable "zones" {
          type    = list(string)
          default = ["a", "b"]
        }
        resource "terraform_data" "seed" { input = [10, var.zones] }
        resource "terraform_data" "net" { input = terraform_data.seed.output[0] }
        locals {
          ranges = flatten([
            for index in [1, 2] : cidrsubnets("${terraform_data.net.output}.${index}.0.0/16", [for zone in var.zones : 8]...)
          ])
          mixed = cidrsubnets("${terraform_data.net.output}.0.0.0/16", 8, 4, 8)
        }
        resource "terraform_data" "subnet" {
          count = length(local.ranges)
          input = local.ranges[count.index]
        }
        resource "terraform_data" "mixed" {
          count = length(local.mixed)
          input = local.mixed
        }
        output "ranges" { value = terraform_data.subnet[*].input }
    change: -var=zones=["a","b","c"]
    outputs: '{"ranges": ["10.1.0.0/24", "10.1.1.0/24", "10.2.0.0/24", "10.2.1.0/24"]}'

drop_try_where_it_cannot_fail:
  case:
    files:
      main.tf: |
        variable "rev" { default = 1 }
        resource "terraform_data" "seed" { input = var.rev }
        resource "terraform_data" "zone" { input = "zone-${terraform_data.seed.output}" }
        locals {
          settings = { records = { www = terraform_data.zone.output, api = "fixed" } }
        }
        resource "terraform_data" "record" {
          for_each = try(local.settings.records, {})
          input    = each.value
        }
    change: -var=rev=2
    writes: ["for_each = local.settings.records\n"]

drop_try_keeps_precedence_and_comments:
  case:
    files:
      main.tf: |
        variable "rev" { default = 1 }
        resource "terraform_data" "seed" { input = var.rev }
        resource "terraform_data" "zone" { input = "zone-${terraform_data.seed.output}" }
        locals { zone = terraform_data.zone.output }
        resource "terraform_data" "record" {
          for_each = try(var.rev > 0 ? { all = { a = local.zone } } : { all = { b = "" } }, {}).all
          input    = [each.key, each.value]
        }
        resource "terraform_data" "commented" {
          for_each = try(
            { "#" = local.zone }, # the usual
            {},                   // the rest
          )
          input = [each.key, each.value]
        }
    accept: --accept drop_try
    change: -var=rev=2
    writes: ['{ b = "" } }).all', "# the usual", "// the rest"]

known_keys_move_what_exists:
  case:
    files:
      main.tf: |
        variable "subnets" { default = 2 }
        resource "terraform_data" "seed" { input = "net" }
        resource "terraform_data" "subnet" {
          count = var.subnets
          input = "${terraform_data.seed.output}-${count.index}"
        }
        resource "terraform_data" "link" {
          for_each         = toset(terraform_data.subnet[*].output)
          input            = each.key
          triggers_replace = each.key
        }
        resource "terraform_data" "chained" {
          for_each = terraform_data.link
          input    = terraform_data.link[each.key].input
        }
        module "each" {
          source   = "./vendor/one"
          for_each = { for it in terraform_data.subnet[*].output : upper(it) => it }
          name     = each.key
        }
        module "passed" {
          source   = "./vendor/many"
          for_each = { x = "x", y = "y" }
          entries  = { for id in terraform_data.subnet[*].output : basename("a/${id}") => "${each.key}:${id}" }
        }
      vendor/one/main.tf: |
        variable "name" {}
        resource "terraform_data" "inner" { input = var.name }
      vendor/many/main.tf: |
        variable "entries" { type = map(string) }
        variable "create" { default = true }
        resource "terraform_data" "entry" {
          for_each = { for key, it in var.entries : key => it if var.create }
          input    = each.value
        }
        resource "terraform_data" "other" {
          for_each = toset(["own"])
          input    = each.key
        }
    accept: --accept known_keys
    change: -var=subnets=3

coalesce:
  case:
    files:
      main.tf: |
        variable "rev" { default = 1 }
        resource "terraform_data" "seed" { input = var.rev }
        resource "terraform_data" "key" { input = "key-${terraform_data.seed.output}" }
        resource "terraform_data" "grant" {
          count = 2 * (terraform_data.key.output == "" ? 0 : var.rev)
          input = terraform_data.key.output
        }
    accept: --accept coalesce
    change: -var=rev=2

assumption_with_its_check_and_its_provider:
  providers: ours
  case:
    files:
      main.tf: |
        terraform {
          required_providers {
            fixture = { source = "terraform.local/local/fixture" }
          }
        }
        variable "rev" { default = 1 }
        resource "terraform_data" "seed" { input = "${var.rev}" }
        resource "terraform_data" "key" {
          count = 2
          input = split(",", "${terraform_data.seed.output},${count.index}")
        }
        module "grants" {
          source = "./vendor/grants"
          count  = 2
          ids    = terraform_data.key[count.index].output
        }
      vendor/grants/main.tf: |
        variable "ids" { type = list(string) }
        resource "terraform_data" "grant" {
          count = length(var.ids) > 0 ? 1 : 0
          input = var.ids
        }
    accept: --accept assumption
    change: -var=rev=2
    writes: ["value_checked.key[count.index].value", "local/value", "assume_length(tolist("]

reference:
  case:
    files:
      other.state: '{"version":4,"serial":1,"lineage":"x","outputs":{"area":{"value":"north","type":"string"}}}'
      main.tf: |
        variable "note" { default = "first" }
        resource "terraform_data" "calm" {}
        resource "terraform_data" "noted" { input = { note = var.note, file = "other.state" } }
        data "terraform_remote_state" "waits" {
          backend = "local"
          config  = { path = "other.state" }
          depends_on = [
            terraform_data.noted, # for the note
            terraform_data.calm,
          ]
        }
        data "terraform_remote_state" "refers" {
          backend = "local"
          config  = { path = terraform_data.noted.input.file }
        }
        resource "terraform_data" "disk" {
          input            = data.terraform_remote_state.waits.outputs.area
          triggers_replace = data.terraform_remote_state.waits.outputs.area
        }
        resource "terraform_data" "copy" { triggers_replace = data.terraform_remote_state.refers.outputs.area }
    accept: --accept reference
    change: -var=note=second
    writes: ["# for the note", local.noted.input.file]

ignore_changes:
  case:
    files:
      main.tf: |
        variable "rev" { default = 1 }
        resource "terraform_data" "stamped" {
          count            = 2
          input            = [count.index, var.rev]
          triggers_replace = { made = uuid() }
        }
    accept: --accept ignore_changes
    change: -var=rev=2
    writes: ["ignore_changes = [triggers_replace.made]"]

plantimestamp:
  case:
    files:
      main.tf: |
        variable "rev" { default = 1 }
        locals { millennium = substr(formatdate("YYYY", timestamp()), 0, 1) }
        resource "terraform_data" "log" {
          input            = [var.rev, local.millennium]
          triggers_replace = local.millennium
        }
    accept: --accept plantimestamp
    change: -var=rev=2

stable_keys:
  providers: ours
  case:
    files:
      main.tf: |
        variable "subnets" { default = 2 }
        resource "terraform_data" "seed" { input = "net" }
        resource "terraform_data" "subnet" {
          count = var.subnets
          input = "${terraform_data.seed.output}-${count.index}"
        }
        resource "terraform_data" "attachment" {
          for_each = toset(terraform_data.subnet[*].output)
          input    = each.key
        }
    paste: [stable_keys]
    change: -var=subnets=3

last_known:
  providers: ours
  case:
    files:
      main.tf: |
        variable "zones" { default = "a-b" }
        resource "terraform_data" "cluster" {
          input            = var.zones
          triggers_replace = var.zones
        }
        resource "terraform_data" "node" {
          count = length(split("-", terraform_data.cluster.output))
          input = count.index
        }
    paste: [last_known]
    applies_twice: true
    change: -var=zones=a-b-c

known_or:
  providers: ours
  case:
    files:
      one/a: ""
      one/b: ""
      main.tf: |
        terraform {
          required_providers {
            fixture = { source = "terraform.local/local/fixture" }
          }
        }
        variable "files" { default = "a" }
        resource "terraform_data" "cluster" { input = { folder = "one", note = var.files } }
        provider "fixture" { folder = terraform_data.cluster.output.folder }
        import {
          for_each = toset(split("-", var.files))
          to       = fixture_file.kept[each.key]
          id       = "file:${each.key}"
        }
        resource "fixture_file" "kept" {
          for_each = toset(split("-", var.files))
          name     = each.key
        }
        resource "terraform_data" "seen" { input = [for file in fixture_file.kept : file.name] }
    paste: [known_or]
    fill: { FALLBACK: '"one"' }
    change: -var=files=a-b
