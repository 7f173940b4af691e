variables_reach_every_stage_from_every_place:
  steps:
    - files:
        "my values.tfvars": p = "file"
        main.tf: |
          variable "p" {}
          variable "q" {}
          variable "r" {}
          variable "s" {}
          resource "terraform_data" "a" { input = "${var.p}/${var.q}" }
          resource "terraform_data" "b" { for_each = toset(["${terraform_data.a.output}/${var.r}/${var.s}"]) }
      exit: 1
      says: ['input variable "p" is not set', set TF_VAR_NAME]
    - env:
        TF_CLI_ARGS: -var-file 'my values.tfvars' -var=s=overruled
        TF_CLI_ARGS_plan: -var "q=two words" -out=elsewhere
        TF_CLI_ARGS_apply: "-var r=apply\r"
        TF_CLI_ARGS_show: -no-such-option
      with: [-var, s=line]
      applies: [+a, "+b[file/two words/apply/line]"]
      leaves_changes: true

an_ephemeral_variable_reaches_every_apply:
  needs: { terraform: "1.10", opentofu: "1.11" }
  steps:
    - files:
        main.tf: |
          variable "token" { ephemeral = true }
          variable "keys" { type = list(string) }
          resource "terraform_data" "a" {
            input = var.keys
            provisioner "local-exec" { command = "test ${var.token} = secret" }
          }
          resource "terraform_data" "b" {
            for_each = toset(terraform_data.a.output)
            provisioner "local-exec" { command = "test ${var.token} = secret" }
          }
      with: [-var=token=secret, '-var=keys=["x"]']
      applies: [+a, "+b[x]"]

no_stage_goes_outside_a_target:
  steps:
    - files:
        main.tf: |
          module "m" {
            source   = "./m"
            for_each = toset(["in", "out"])
          }
          resource "terraform_data" "outside" {}
          resource "terraform_data" "b" { for_each = toset([module.m["in"].key]) }
        m/main.tf: |
          resource "terraform_data" "up" {}
          resource "terraform_data" "a" {
            input      = "key"
            depends_on = [terraform_data.up]
          }
          output "key" { value = terraform_data.a.output }
      env: { TF_CLI_ARGS_apply: '-target ''module.m["in"]''' }
      with: [-target=terraform_data.b]
      applies: ["+module.m[in].a +module.m[in].up", "+b[key]"]
      leaves_changes: true

no_stage_touches_what_is_excluded:
  needs: { terraform: never, opentofu: "1.9" }
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "a" { input = "key" }
          resource "terraform_data" "b" { for_each = toset([terraform_data.a.output]) }
          resource "terraform_data" "c" { input = "key" }
          resource "terraform_data" "d" { for_each = toset([terraform_data.c.output]) }
      with: [-exclude=terraform_data.c]
      applies: [+a, "+b[key]"]
      says: [All that your options select is applied]
      leaves_changes: true

a_replacement_happens_once_and_a_destroy_has_no_stages:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "a" { input = "key" }
          resource "terraform_data" "other" {}
      applies: [+a +other]
    - files:
        gates.tf: |
          resource "terraform_data" "b" { for_each = toset([terraform_data.a.output]) }
          resource "terraform_data" "new" { input = "key" }
          resource "terraform_data" "c" { for_each = toset([terraform_data.new.output]) }
      with: [-destroy]
      exit: 1
      says: ["no stage is applied under -destroy: try it with -refresh=false"]
    - with: [-replace=terraform_data.a, -replace=terraform_data.other]
      plan_only: true
      exit: 2
      says: ["Then plan again, without -replace=terraform_data.a\n"]
    - env: { TF_CLI_ARGS_plan: -replace=terraform_data.a }
      with: [-replace=terraform_data.other, -replace, terraform_data.new]
      applies: [+a +new -a, "+b[key] +c[key] +other -other"]
    - with: [-refresh-only]
      applies: [""]
    - with: [-destroy]
      applies: ["-a -b[key] -c[key] -new -other"]
      leaves_changes: true
