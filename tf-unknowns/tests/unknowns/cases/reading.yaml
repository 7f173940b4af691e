files_that_the_parser_alone_refuses:
  files:
    main.tf: |
      resource "terraform_data" "note" {
        triggers_replace = <<EOT
      EOT
        input = <<EOT
      This text ends where its marker stands alone, so
      EOT is not the end here.
      EOT
      }
      resource "terraform_data" "other" {}
      locals { ids = { one = terraform_data.other.id, one = terraform_data.note.id } }
      resource "terraform_data" "reader" { count = length(local.ids.one) }
  problems: |
    count terraform_data.reader: staging at main.tf:11
      terraform_data.note.id created at main.tf:10

a_timestamp_is_never_null:
  files:
    main.tf: |
      resource "terraform_data" "a" {}
      locals { stamp = timestamp() }
      resource "terraform_data" "b" {
        count = local.stamp != null && terraform_data.a.id != "" ? 1 : 0
      }
  problems: |
    count terraform_data.b: staging, coalesce at main.tf:4
      terraform_data.a.id created at main.tf:4

an_update_replaces_what_reads_an_attribute_that_stays:
  files:
    main.tf: |
      variable "rev" { default = 1 }
      resource "terraform_data" "project" { input = { name = "shop", retention = var.rev } }
      resource "terraform_data" "key" { triggers_replace = terraform_data.project.output.name }
      resource "terraform_data" "client" { triggers_replace = terraform_data.key.id }
      resource "terraform_data" "changes" { triggers_replace = terraform_data.project.output.retention }
      resource "terraform_data" "follows" {
        lifecycle { replace_triggered_by = [terraform_data.project] }
      }
  applies: [""]
  options: -var=rev=2
  problems: |
    replacement terraform_data.client: staging at main.tf:4
      terraform_data.key.id replaced triggers_replace at main.tf:4
        terraform_data.project.output updated input at main.tf:3
    replacement terraform_data.key: input, staging at main.tf:3
      terraform_data.project.output updated input at main.tf:3

a_source_with_a_variable:
  needs: { terraform: "1.15", opentofu: never }
  files:
    main.tf: |
      variable "flavour" {
        default = "small"
        const   = true
      }
      module "m" { source = "./${var.flavour}" }
    small/main.tf: |
      resource "terraform_data" "a" {}
      resource "terraform_data" "b" { count = length(terraform_data.a.id) }
  problems: |
    count module.m.terraform_data.b: staging at small/main.tf:2
      module.m.terraform_data.a.id created at small/main.tf:2

an_output_with_a_type:
  needs: { terraform: "1.15", opentofu: never }
  files:
    main.tf: |
      module "m" { source = "./m" }
      resource "terraform_data" "gate" { count = length(module.m.ids) }
    m/main.tf: |
      resource "terraform_data" "a" {}
      output "ids" {
        type  = set(string)
        value = [terraform_data.a.id, "known"]
      }
  problems: |
    count terraform_data.gate: staging at main.tf:2
      module.m.terraform_data.a.id created at m/main.tf:4

an_import_into_an_unknown_key:
  needs: { terraform: never, opentofu: "1.9" }
  files:
    main.tf: |
      resource "terraform_data" "name" {}
      resource "terraform_data" "server" { for_each = toset(["a"]) }
      import {
        to = terraform_data.server[terraform_data.name.id == "" ? "b" : "a"]
        id = "one"
      }
  problems: |
    import_id terraform_data.server: staging, coalesce at main.tf:4
      terraform_data.name.id created at main.tf:4

an_unknown_key_of_a_provider:
  needs: { terraform: never, opentofu: "1.9" }
  files:
    main.tf: |
      provider "terraform" {
        alias    = "each"
        for_each = toset(["a"])
      }
      resource "terraform_data" "pick" { input = "a" }
      resource "terraform_data" "placed" {
        count    = 2
        provider = terraform.each[terraform_data.pick.output]
      }
      module "m" {
        source    = "./m"
        providers = { terraform = terraform.each[terraform_data.pick.output] }
      }
    m/main.tf: resource "terraform_data" "inner" {}
  problems: |
    provider_key terraform_data.placed: input, staging at main.tf:8
      terraform_data.pick.output created at main.tf:8
    provider_key module.m: input, staging at main.tf:12
      terraform_data.pick.output created at main.tf:12
