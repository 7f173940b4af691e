a_key_that_is_never_known_stops_everything:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "a" { input = "key" }
          resource "terraform_data" "b" { for_each = toset([terraform_data.a.output]) }
          resource "terraform_data" "c" { for_each = toset([uuid()]) }
      allow_destroy: true
      exit: 1
      says: ["terraform_data.c depends on uuid(), which is never known", "main.tf:3"]

a_stage_that_makes_no_progress:
  steps:
    # Each apply changes what the next plan reads.
    - files:
        main.tf: |
          resource "terraform_data" "a" { input = try(jsondecode(file("terraform.tfstate")).serial, -1) }
          resource "terraform_data" "b" { count = terraform_data.a.output < 0 ? 0 : 1 }
      exit: 1
      says: ["no progress: applying terraform_data.a"]
      applies: [+a, ~a]

another_error_stops_it_before_any_stage:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "a" { input = "key" }
          resource "terraform_data" "b" { for_each = toset([terraform_data.a.output]) }
          resource "terraform_data" "c" { count = length(path.module) - 9 }
      exit: 1
      says: ["Error: Invalid count argument", no stage can solve]

a_stage_that_cannot_be_planned_alone:
  steps:
    # The CLI keeps an output in a targeted plan if every resource behind it is in the plan.
    - files:
        main.tf: |
          resource "terraform_data" "a" { input = "key" }
          module "m" {
            source   = "./m"
            for_each = toset([terraform_data.a.output])
          }
          output "all" { value = module.m }
        m/main.tf: |
          output "one" { value = 1 }
      exit: 1
      says: [cannot be planned on its own]

dependents_are_found_without_a_record_in_the_state:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "old" { input = "key" }
          resource "terraform_data" "b" { for_each = toset([terraform_data.old.output]) }
      applies: [+old, "+b[key]"]
    - files:
        main.tf: |
          resource "terraform_data" "new" {
            input            = "other"
            triggers_replace = 2
            lifecycle { create_before_destroy = true }
          }
          resource "terraform_data" "b" { for_each = toset([terraform_data.new.output]) }
      before: [state mv terraform_data.old terraform_data.new]
      applies: ["-b[key]", +new -new, "+b[other]"]

after_a_failed_stage_or_a_killed_cli_it_carries_on:
  steps:
    - files:
        main.tf: |
          variable "command" { default = "true" }
          resource "terraform_data" "a" { input = "x" }
          resource "terraform_data" "b" {
            for_each = toset([terraform_data.a.output])
            input    = "y"
            provisioner "local-exec" { command = var.command }
          }
          resource "terraform_data" "c" { for_each = toset([terraform_data.b["x"].output]) }
      with: [-var=command=false]
      exit: 1
      says: ["Applied stage 1: terraform_data.a\nStage 2 may be partly applied"]
      applies: [+a]
    - with: [-var=command=kill -9 $PPID]
      exit: 1
      says: [Stage 1 may be partly applied]
      applies: null
    - says: ["Applied stage 2: everything\nThe whole"]
      applies: null
