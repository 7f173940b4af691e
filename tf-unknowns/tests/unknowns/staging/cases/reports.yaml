# Each has the shape of a public report. In `applies`, + creates, ~ updates, - destroys and < imports.

a_module_tests_an_id_for_null:
  steps:
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "key" {
            input            = "key-${var.revision}"
            triggers_replace = var.revision
          }
          resource "terraform_data" "owner" {}
          module "queues" {
            source = "./vendor"
            key_id = terraform_data.key.output
            queues = { jobs = terraform_data.owner.id }
          }
        vendor/main.tf: |
          variable "key_id" { type = string }
          variable "queues" { type = any }
          resource "terraform_data" "grant" {
            for_each         = var.key_id != null ? var.queues : {}
            triggers_replace = var.key_id
          }
      applies: [+key, "+module.queues.grant[jobs] +owner"]
    - with: [-var=revision=2]
      applies: ["-module.queues.grant[jobs]", +key -key, "+module.queues.grant[jobs]"]

a_module_tests_a_deferred_document_for_being_empty:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "role" { input = "reader" }
          data "terraform_remote_state" "document" {
            backend  = "local"
            config   = { path = "other.state" }
            defaults = { text = "allow ${terraform_data.role.output}" }
          }
          module "bucket" {
            source   = "./vendor"
            document = data.terraform_remote_state.document.outputs["text"]
          }
          output "documents" { value = module.bucket.documents }
        vendor/main.tf: |
          variable "document" { type = string }
          resource "terraform_data" "access" {
            count = var.document != "" ? 1 : 0
            input = var.document
          }
          output "documents" { value = terraform_data.access[*].output }
      applies: [+role, "+module.bucket.access[0]"]
      outputs: { documents: [allow reader] }

a_new_suffix_is_in_the_keys_two_modules_down:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "suffix" { input = "k3" }
          module "outer" {
            source = "./vendor"
            disks  = [{ name = "logs-${terraform_data.suffix.output}" }]
          }
          resource "terraform_data" "mount" { input = module.outer.ids["logs-${terraform_data.suffix.output}"] }
        vendor/main.tf: |
          variable "disks" { type = list(object({ name = string })) }
          module "inner" {
            source = "./inner"
            disks  = var.disks
          }
          output "ids" { value = module.inner.ids }
        vendor/inner/main.tf: |
          variable "disks" {}
          resource "terraform_data" "disk" { for_each = { for disk in var.disks : disk.name => disk } }
          output "ids" { value = { for name, disk in terraform_data.disk : name => disk.id } }
      applies: [+suffix, "+module.outer.module.inner.disk[logs-k3] +mount"]

a_depends_on_would_replace_for_nothing:
  steps:
    - files:
        main.tf: |
          variable "note" { default = "old" }
          resource "terraform_data" "project" { input = var.note }
          module "site" {
            source     = "./vendor"
            depends_on = [terraform_data.project]
          }
        vendor/main.tf: |
          data "terraform_remote_state" "place" {
            backend  = "local"
            config   = { path = "other.state" }
            defaults = { region = "west" }
          }
          resource "terraform_data" "host" { triggers_replace = data.terraform_remote_state.place.outputs.region }
      applies: [+module.site.host +project]
    - with: [-var=note=new]
      says: [module.site.terraform_data.host would be replaced only because a value waits for terraform_data.project]
      applies: [~project, ""]
    # The key comes from what would be replaced for nothing, which therefore is no target.
    - files:
        gate.tf: |
          resource "terraform_data" "record" { count = module.site.id != "" ? 1 : 0 }
        vendor/outputs.tf: |
          output "id" { value = terraform_data.host.id }
      applies: [~project, "+record[0]"]
    # Here the replacement is only upstream of the cause, and no reference leads to it.
    - files:
        later.tf: |
          resource "terraform_data" "later" { depends_on = [module.site] }
          resource "terraform_data" "last" { count = terraform_data.later.id != "" ? 1 : 0 }
      with: [-var=note=newer]
      applies: [~project, +later, "+last[0]"]

a_name_from_the_clock_is_replaced_in_every_plan:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "archive" { triggers_replace = formatdate("YYYY", timestamp()) }
      applies: [+archive]
      leaves_changes: true
    - applies: [+archive -archive]
      leaves_changes: true

an_import_id_is_unknown:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "machine" { input = "disk-7" }
          import {
            to = terraform_data.disk
            id = terraform_data.machine.output
          }
          resource "terraform_data" "disk" {}
          output "id" { value = terraform_data.disk.id }
      applies: [+machine, <disk]
      outputs: { id: disk-7 }
