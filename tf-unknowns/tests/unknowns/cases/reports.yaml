# Each has the shape of a public report. `vendor/` is code that the user cannot edit.

a_module_tests_an_id_for_null:
  files:
    main.tf: |
      resource "terraform_data" "account" {}
      resource "terraform_data" "key" { input = terraform_data.account.id }
      resource "terraform_data" "owner" {}

      module "queues" {
        source = "./vendor/queues"
        key_id = terraform_data.key.output
        queues = { jobs = { owner = terraform_data.owner.id } }
      }
    vendor/queues/main.tf: |
      variable "key_id" { type = string }
      variable "queues" { type = any }

      locals { is_encrypted = var.key_id != null }

      resource "terraform_data" "grant" {
        for_each = local.is_encrypted ? var.queues : {}
      }
  problems: |
    for_each module.queues.terraform_data.grant: staging, coalesce, assumption at main.tf:7
      terraform_data.key.output created at main.tf:7
  text: |
    error: the `for_each` keys of module.queues.terraform_data.grant are unknown until apply
     --> vendor/queues/main.tf:7:14
      |
    7 |   for_each = local.is_encrypted ? var.queues : {}
      |              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ its keys must be known at plan
      |
    cause: terraform_data.key.output is unknown, because the resource will be created
     --> main.tf:7:12
      |
    7 |   key_id = terraform_data.key.output
      |            ------------------------- it is tested for null
      = trail: local.is_encrypted at vendor/queues/main.tf:7
               var.key_id at vendor/queues/main.tf:4
               terraform_data.key.output at main.tf:7
    help: apply the cause first: `tf-unknowns apply` does that and then the rest, or by hand
      |
      = run: terraform apply -target=terraform_data.key
      = you assert: this part can be applied before you have seen the plan of the rest
    or: `coalesce` never returns null, and the plan knows that
     --> main.tf:7:12
      |
    7 -   key_id = terraform_data.key.output
    7 +   key_id = coalesce(terraform_data.key.output)
      |
      = you assert: terraform_data.key.output will be neither null nor empty
      = not yet tried: `tf-unknowns fix --accept coalesce` proves and writes it
    or: state what you know with the `value` provider, so that apply checks it
     --> main.tf:7:12
      |
    7 -   key_id = terraform_data.key.output
    7 +   key_id = value_checked.key_output.value
      |
      = add: to main.tf:
             resource "value_checked" "key_output" {
               value  = provider::value::assume_not_null(terraform_data.key.output)
               source = terraform_data.key.output
             }

             terraform {
               required_providers {
                 value = { source = "terraform.local/local/value" }
               }
             }
      = run: terraform init
      = you assert: terraform_data.key.output will not be null
      = not yet tried: `tf-unknowns fix --accept assumption` proves and writes it
  paste: [coalesce]

a_module_tests_a_deferred_document_for_being_empty:
  providers: ours
  files:
    main.tf: |
      resource "terraform_data" "role" {}

      data "terraform_remote_state" "document" {
        backend  = "local"
        config   = { path = "other.state" }
        defaults = { role = terraform_data.role.id }
      }

      module "bucket" {
        source   = "./vendor/bucket"
        document = data.terraform_remote_state.document.outputs["json"]
      }
    vendor/bucket/main.tf: |
      variable "document" { type = string }
      variable "is_public" { default = false }

      resource "terraform_data" "access" {
        count = var.is_public || var.document != "" ? 1 : 0
      }
  problems: |
    count module.bucket.terraform_data.access: staging, assumption at main.tf:11
      data.terraform_remote_state.document.outputs read_at_apply defaults at main.tf:11
        terraform_data.role.id created at main.tf:6
  paste: [assumption]
  fill: { PREFIX: "{" }

a_new_suffix_is_in_the_keys_two_modules_down:
  files:
    main.tf: |
      resource "terraform_data" "suffix" {}
      resource "terraform_data" "range" {}

      module "site" {
        source = "./vendor/site"
        rooms = [
          { name = "hall-${terraform_data.suffix.id}", range = terraform_data.range.id },
        ]
      }
    vendor/site/main.tf: |
      variable "rooms" { type = list(object({ name = string, range = string })) }

      module "rooms" {
        source = "../rooms"
        rooms  = var.rooms
      }
    vendor/rooms/main.tf: |
      variable "rooms" {}

      resource "terraform_data" "room" {
        for_each = { for room in var.rooms : lower(room.name) => room }
      }
  problems: |
    for_each module.site.module.rooms.terraform_data.room: staging at main.tf:7
      terraform_data.suffix.id created at main.tf:7
  paste: [staging]

a_depends_on_replaces_what_a_data_source_feeds:
  files:
    main.tf: |
      variable "note" { default = "first" }
      resource "terraform_data" "folder" { input = { file = "other.state", note = var.note } }

      module "disk" {
        source     = "./vendor/disk"
        file       = terraform_data.folder.input.file
        depends_on = [terraform_data.folder]
      }
    vendor/disk/main.tf: |
      variable "file" {}

      data "terraform_remote_state" "folder" {
        backend = "local"
        config  = { path = var.file }
      }

      resource "terraform_data" "disk" {
        triggers_replace = data.terraform_remote_state.folder.outputs.area
      }
  applies: [""]
  options: -var=note=second
  problems: |
    replacement module.disk.terraform_data.disk: staging, reference at main.tf:7
      module.disk.data.terraform_remote_state.folder.outputs read_at_apply depends_on at vendor/disk/main.tf:9
        terraform_data.folder updated input at main.tf:7
  text: |
    error: module.disk.terraform_data.disk will be replaced only because the plan does not know `triggers_replace`
     --> vendor/disk/main.tf:9:22
      |
    9 |   triggers_replace = data.terraform_remote_state.folder.outputs.area
      |                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unknown, so it counts as changed
      |
    cause: module.disk.data.terraform_remote_state.folder.outputs is unknown, because the data source will be read during apply, held back by `depends_on`
    because: terraform_data.folder will be updated in `input`
     --> main.tf:7:17
      |
    7 |   depends_on = [terraform_data.folder]
      |                 --------------------- the read waits for this
    help: apply the cause first: `tf-unknowns apply` does that and then the rest, or by hand
      |
      = run: terraform apply -target=terraform_data.folder
      = you assert: this part can be applied before you have seen the plan of the rest
    or: drop the `depends_on`: the reference to terraform_data.folder keeps the order for all that uses it
     --> main.tf:7:1
      |
    7 -   depends_on = [terraform_data.folder]
      |
      = you assert: the data source reads the same before and after any change of terraform_data.folder, even in a fresh deployment
      = not yet tried: `tf-unknowns fix --accept reference` proves and writes it

    This plan puts off 1 read until apply. To see what it hides, run `tf-unknowns review`.
  paste: [reference]

a_month_from_timestamp_replaces_in_every_plan:
  files:
    main.tf: |
      locals { month = formatdate("YYYY-MM", timestamp()) }
      resource "terraform_data" "log" { triggers_replace = "log-${local.month}" }
  applies: [""]
  problems: |
    replacement terraform_data.log: staging, plantimestamp, ignore_changes at main.tf:1
      timestamp() never_known at main.tf:1
  paste: [plantimestamp]

an_import_id_comes_from_a_new_object:
  files:
    main.tf: |
      resource "terraform_data" "snapshot" {}
      locals { volume_id = "of-${terraform_data.snapshot.id}" }

      import {
        to = terraform_data.volume
        id = local.volume_id
      }
      resource "terraform_data" "volume" {}
  problems: |
    import_id terraform_data.volume: staging at main.tf:6
      terraform_data.snapshot.id created at main.tf:2
  paste: [staging]
