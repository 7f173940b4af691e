# What a stack meets after its first apply. A key that is an id is printed as ID.

a_replaced_id_retires_its_instance_and_no_other:
  steps:
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "subnet" {
            for_each         = { a = 1, b = var.revision }
            triggers_replace = each.value
          }
          resource "terraform_data" "attachment" {
            for_each         = toset([for subnet in terraform_data.subnet : subnet.id])
            triggers_replace = abspath(path.module)
          }
          resource "terraform_data" "monitor" { input = keys(terraform_data.attachment) }
          output "attachments" { value = length(terraform_data.attachment) }
      applies: ["+subnet[a] +subnet[b]", "+attachment[ID] +attachment[ID] +monitor"]
    - with: [-var=revision=2]
      by_hand: false
      applies: ["-attachment[ID]", "+subnet[b] -subnet[b]", "+attachment[ID] ~monitor"]
      outputs: { attachments: 2 }
    # A pipeline takes the same stages, one at a time.
    - with: [-var=revision=3]
      plan_only: true
      exit: 2
      says: ["Next stage: retire terraform_data.attachment["]
    - before: [apply stage]
      with: [-var=revision=3]
      applies: ["+subnet[b] -subnet[b]", "+attachment[ID] ~monitor"]

the_same_in_json:
  steps:
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          module "m" {
            source   = "./m"
            revision = var.revision
          }
        m/main.tf.json: |
          {
            "variable": { "revision": {} },
            "resource": { "terraform_data": {
              "subnet": { "triggers_replace": "${var.revision}" },
              "attachment": { "for_each": "${toset([\"at-${terraform_data.subnet.id}\"])}" }
            } }
          }
      applies: [+module.m.subnet, "+module.m.attachment[at-ID]"]
    - with: [-var=revision=2]
      applies: ["-module.m.attachment[at-ID]", +module.m.subnet -module.m.subnet, "+module.m.attachment[at-ID]"]

create_before_destroy_keeps_its_order:
  steps:
    # The subnet gets the setting from the attachment, which its own stage does not have.
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "subnet" { triggers_replace = var.revision }
          resource "terraform_data" "attachment" {
            for_each = toset([terraform_data.subnet.id])
            lifecycle { create_before_destroy = true }
          }
      applies: [+subnet, "+attachment[ID]"]
    - with: [-var=revision=2]
      says: ["+/- resource \"terraform_data\" \"subnet\""]
      applies: ["-attachment[ID]", +subnet -subnet, "+attachment[ID]"]
    # This one keeps its key and must not go before its successor is there, so it cannot be retired.
    - files:
        kept.tf: |
          resource "terraform_data" "host" {
            count            = terraform_data.subnet.id != "" ? 1 : 0
            triggers_replace = terraform_data.subnet.id
            lifecycle { create_before_destroy = true }
          }
      with: [-var=revision=2]
      applies: ["+host[0]"]
    - with: [-var=revision=3]
      exit: 1
      says: ["terraform_data.subnet is used by terraform_data.host[0]\n", Nothing was applied]

a_user_behind_the_keys_is_retired_too_or_takes_the_flag:
  steps:
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "subnet" { triggers_replace = var.revision }
          resource "terraform_data" "attachment" { for_each = toset([terraform_data.subnet.id]) }
          resource "terraform_data" "host" {
            triggers_replace = terraform_data.subnet.id
            depends_on       = [terraform_data.attachment]
          }
          resource "terraform_data" "alarm" {
            input = terraform_data.host.id
            lifecycle {
              precondition {
                condition     = terraform_data.host.id != ""
                error_message = "No host."
              }
            }
          }
      applies: [+subnet, "+alarm +attachment[ID] +host"]
    - with: [-var=revision=2]
      applies: ["-attachment[ID] -host", +subnet -subnet, "+attachment[ID] +host ~alarm"]
    # This one lives on, so it would hold the old id until the last stage.
    - files:
        balancer.tf: |
          resource "terraform_data" "balancer" {
            input      = terraform_data.subnet.id
            depends_on = [terraform_data.attachment]
          }
      with: [-var=revision=2]
      applies: [+balancer]
    - with: [-var=revision=3]
      exit: 1
      says: ["terraform_data.subnet is used by terraform_data.balancer\n", Nothing was applied]
    - with: [-var=revision=3]
      allow_destroy: true
      says: ["Warning: this stage destroys"]
      applies: ["-attachment[ID] -host", +subnet -subnet, "+attachment[ID] +host ~alarm ~balancer"]

keys_that_come_through_a_read_cannot_be_proven:
  steps:
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "subnet" { triggers_replace = var.revision }
          data "terraform_remote_state" "zones" {
            backend  = "local"
            config   = { path = "other.state" }
            defaults = { zone = "west", subnet = terraform_data.subnet.id }
          }
          resource "terraform_data" "attachment" {
            for_each = toset([data.terraform_remote_state.zones.outputs.zone])
          }
      applies: [+subnet, "+attachment[west]"]
    - with: [-var=revision=2]
      exit: 1
      says: ['terraform_data.attachment["west"], and no plan can tell whether that stays']
    - with: [-var=revision=2]
      allow_destroy: true
      applies: [+subnet -subnet, ""]

an_attribute_that_may_stay_the_same_proves_nothing:
  providers: [value]
  steps:
    - files:
        main.tf: |
          terraform {
            required_providers {
              value = { source = "terraform.local/local/value" }
            }
          }
          resource "value_promise" "zone" { value = "west" }
          resource "terraform_data" "attachment" { for_each = toset([value_promise.zone.result]) }
      applies: [+value_promise.zone, "+attachment[west]"]
    - with: [-replace=value_promise.zone]
      exit: 1
      says: [no plan can tell whether that stays, Nothing was applied]

no_read_is_made_with_a_made_up_id:
  steps:
    # The read fails for any id but a real one.
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "subnet" {
            triggers_replace = var.revision
            provisioner "local-exec" { command = "cp other.state ${self.id}.state" }
          }
          locals { ids = toset([terraform_data.subnet.id]) }
          data "terraform_remote_state" "subnet" {
            for_each = local.ids
            backend  = "local"
            config   = { path = "${each.key}.state" }
          }
          resource "terraform_data" "attachment" { for_each = data.terraform_remote_state.subnet }
      applies: [+subnet, "+attachment[ID]"]
    - with: [-var=revision=2]
      applies: ["-attachment[ID]", +subnet -subnet, "+attachment[ID]"]

triggers_count_as_the_cli_merges_override_files:
  steps:
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "release" { input = "r${var.revision}" }
          resource "terraform_data" "database" { count = terraform_data.release.output != "" ? 1 : 0 }
          resource "terraform_data" "server" {
            count = terraform_data.release.output != "" ? 1 : 0
            input = { size = 1, size = 2 }
            lifecycle { replace_triggered_by = [terraform_data.release] }
          }
        override.tf: |
          resource "terraform_data" "database" {
            lifecycle { replace_triggered_by = [terraform_data.release] }
          }
          resource "terraform_data" "server" {
            lifecycle { replace_triggered_by = [] }
          }
      applies: [+release, "+database[0] +server[0]"]
    - with: [-var=revision=2]
      applies: [~release, "+server[0] -server[0]"]

a_trigger_that_the_stage_does_not_set_off_is_not_owed:
  steps:
    # In the trial, the value of `record` is unknown, which would look like an update.
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "release" { input = { name = "shop", revision = var.revision } }
          resource "terraform_data" "record" {
            for_each = { (terraform_data.release.output.name) = "fixed" }
            input    = each.value
          }
          resource "terraform_data" "database" {
            lifecycle { replace_triggered_by = [terraform_data.record] }
          }
      applies: [+release, "+database +record[shop]"]
    - with: [-var=revision=2]
      applies: [~release, ""]

a_file_that_cannot_be_read_stops_a_stage_that_changes_an_object:
  steps:
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "release" { input = "r${var.revision}" }
          resource "terraform_data" "gate" { count = terraform_data.release.output != "" ? 1 : 0 }
        deep.tf: |
          resource "terraform_data" "server" {
            input = ((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((length(terraform_data.gate)))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
            lifecycle { replace_triggered_by = [terraform_data.release] }
          }
      applies: [+release, "+gate[0] +server"]
    - with: [-var=revision=2]
      exit: 1
      says: [what depends on them cannot be told, deep.tf, Nothing was applied]

an_update_goes_first_to_spare_a_replacement:
  steps:
    - files:
        main.tf: |
          variable "days" { default = 1 }
          variable "name" { default = "shop" }
          resource "terraform_data" "project" { input = { name = var.name, retention = var.days } }
          resource "terraform_data" "key" { triggers_replace = terraform_data.project.output.name }
      applies: [+key +project]
    - with: [-var=days=2]
      applies: [~project, ""]
    - with: [-var=days=2, -var=name=store]
      applies: [+key -key ~project]

a_build_runs_once_in_each_run:
  steps:
    # Both builds have one block, and only one of them is in the first stage.
    - files:
        main.tf: |
          module "early" { source = "./build" }
          resource "terraform_data" "cluster" { depends_on = [module.early] }
          resource "terraform_data" "node" { for_each = toset([terraform_data.cluster.id]) }
          module "late" {
            source     = "./build"
            depends_on = [terraform_data.node]
          }
        build/main.tf: |
          resource "terraform_data" "build" { triggers_replace = timestamp() }
      applies: [+cluster +module.early.build, "+module.late.build +node[ID]"]
      leaves_changes: true
    - applies: [+module.early.build +module.late.build -module.early.build -module.late.build]
      leaves_changes: true
    - with: [-replace=terraform_data.cluster]
      says: ["left as it is: module.early.terraform_data.build"]
      applies:
        - -node[ID]
        - +cluster +module.early.build -cluster -module.early.build
        - +module.late.build +node[ID] -module.late.build
      leaves_changes: true

a_key_can_come_from_what_is_replaced_in_every_plan:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "a" { triggers_replace = timestamp() }
          resource "terraform_data" "b" { for_each = toset([terraform_data.a.id]) }
      applies: [+a, "+b[ID]"]
      leaves_changes: true
    - applies: ["-b[ID]", +a -a, "+b[ID]"]
      leaves_changes: true
    - plan_only: true
      exit: 1
      says: [terraform_data.a changes in every plan]

a_timestamp_that_is_only_tested_for_null_is_no_cause:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "a" {}
          locals { stamp = timestamp() }
          resource "terraform_data" "b" { count = local.stamp != null && terraform_data.a.id != "" ? 1 : 0 }
      applies: [+a, "+b[0]"]

a_module_whose_source_has_a_variable:
  needs: { terraform: "1.15", opentofu: never }
  steps:
    - files:
        main.tf: |
          variable "flavour" {
            type  = string
            const = true
          }
          module "m" { source = "./${var.flavour}" }
        small/main.tf: |
          resource "terraform_data" "note" {
            input = <<EOT
          EOT is not the end here.
          EOT
          }
          resource "terraform_data" "b" { for_each = toset([terraform_data.note.id]) }
      with: [-var=flavour=small]
      applies: [+module.m.note, "+module.m.b[ID]"]

encrypted_state_and_plans:
  needs: { terraform: never, opentofu: "1.9" }
  steps:
    - files:
        main.tf: |
          variable "phrase" {}
          variable "revision" { default = 1 }
          terraform {
            encryption {
              key_provider "pbkdf2" "main" {
                passphrase = var.phrase
                iterations = 200000
              }
              method "aes_gcm" "main" { keys = key_provider.pbkdf2.main }
              state { method = method.aes_gcm.main }
              plan { method = method.aes_gcm.main }
            }
          }
          resource "terraform_data" "subnet" { triggers_replace = var.revision }
          resource "terraform_data" "attachment" { for_each = toset([terraform_data.subnet.id]) }
      with: [-var=phrase=sixteen-characters-or-more]
      applies: [+subnet, "+attachment[ID]"]
    - with: [-var=phrase=sixteen-characters-or-more, -var=revision=2]
      applies: ["-attachment[ID]", +subnet -subnet, "+attachment[ID]"]

a_file_is_written_during_the_apply:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "make" {
            provisioner "local-exec" { command = "printf secret > made.txt" }
          }
          resource "terraform_data" "copy" {
            input      = try(file("made.txt"), "")
            depends_on = [terraform_data.make]
          }
      exit: 1
      says: ["terraform_data.copy takes file() at main.tf:5", Running the command again carries on]
      applies: [+make]
    - applies: [+copy]

a_retired_instance_still_sets_off_its_trigger:
  steps:
    - files:
        main.tf: |
          variable "revision" { default = 1 }
          resource "terraform_data" "subnet" { triggers_replace = var.revision }
          resource "terraform_data" "gateway" {
            count            = terraform_data.subnet.id != "" ? 1 : 0
            triggers_replace = terraform_data.subnet.id
          }
          resource "terraform_data" "alarm" {
            lifecycle { replace_triggered_by = [terraform_data.gateway] }
          }
      applies: [+subnet, "+alarm +gateway[0]"]
    - with: [-var=revision=2]
      applies: ["-alarm -gateway[0]", +subnet -subnet, "+alarm +gateway[0]"]
