three_layers_inside_keyed_modules:
  steps:
    - files:
        main.tf: |
          module "m" {
            source   = "./m"
            for_each = toset(["a.b", "$${c}"])
          }
          resource "terraform_data" "bystander" {}
        m/main.tf: |
          resource "terraform_data" "one" { input = "x" }
          resource "terraform_data" "two" {
            for_each = toset([terraform_data.one.output])
            input    = 1
          }
          module "n" {
            source = "./n"
            count  = terraform_data.two["x"].output
          }
        m/n/main.tf: |
          resource "terraform_data" "three" { input = "z" }
          resource "terraform_data" "four" { for_each = toset([terraform_data.three.output]) }
      applies:
        - +module.m[$${c}].one +module.m[a.b].one
        - +module.m[$${c}].two[x] +module.m[a.b].two[x]
        - +module.m[$${c}].module.n[0].three +module.m[a.b].module.n[0].three
        - +bystander +module.m[$${c}].module.n[0].four[z] +module.m[a.b].module.n[0].four[z]

a_layer_is_one_stage_also_if_only_a_part_of_it_can_be_foreseen:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "one" { input = "x" }
          resource "terraform_data" "aside" { input = "y" }
          resource "terraform_data" "two" {
            for_each = toset([terraform_data.one.output])
            input    = "z"
          }
          resource "terraform_data" "three" { for_each = toset([terraform_data.two["x"].output]) }
          resource "terraform_data" "behind" {
            for_each   = toset([terraform_data.aside.output])
            depends_on = [terraform_data.two]
          }
      applies:
        - +one
        - +aside +two[x]
        - +behind[y] +three[z]

one_instance_is_staged_alone_unless_something_needs_its_siblings:
  steps:
    - files:
        main.tf: |
          variable "keys" {
            type    = list(string)
            default = ["x", "y"]
          }
          resource "terraform_data" "a" {
            for_each = toset(var.keys)
            input    = each.key
          }
          resource "terraform_data" "b" { for_each = toset([terraform_data.a[var.keys[0]].output]) }
      applies: ["+a[x]", "+a[y] +b[x]"]
    - files:
        output.tf: |
          output "second" { value = terraform_data.a[var.keys[1]].id }
      with: ['-var=keys=["v","w","x","y"]']
      applies: ["+a[v] +a[w]", "+b[v] -b[x]"]
    # With `a["t"]` as a target but not `a["u"]`, this would be built on a list that lacks u.
    - files:
        output.tf: ""
        all.tf: |
          resource "terraform_data" "all" { input = join("", [for a in terraform_data.a : a.output]) }
          resource "terraform_data" "c" { for_each = toset([terraform_data.all.output]) }
      with: ['-var=keys=["t","u","v","w","x","y"]']
      by_hand: true
      applies: ["+a[t] +a[u] +all", "+b[t] +c[tuvwxy] -b[v]"]

a_first_uuid_can_be_kept_with_ignore_changes:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "a" {
            input = uuid()
            lifecycle { ignore_changes = [input] }
          }
          resource "terraform_data" "b" { count = terraform_data.a.input != "" ? 1 : 0 }
      applies: [+a, "+b[0]"]

a_provider_cannot_plan_with_an_unknown:
  providers: [fixture]
  steps:
    - files:
        one/kept.txt: ""
        versions.tf: |
          terraform {
            required_providers {
              fixture = { source = "terraform.local/local/fixture" }
            }
          }
        main.tf: |
          resource "terraform_data" "cluster" { input = "one" }
          provider "fixture" { folder = terraform_data.cluster.output }
          import {
            to = fixture_file.kept
            id = "file:kept.txt"
          }
          resource "fixture_file" "kept" { name = "kept.txt" }
        wrong.tf: |
          resource "terraform_data" "wrong" {
            lifecycle {
              precondition {
                condition     = path.module == ""
                error_message = "Not the provider's."
              }
            }
          }
      exit: 1
      says: [Not the provider's., no stage can solve]
    - files: { wrong.tf: "" }
      says: [provider.fixture waits for terraform_data.cluster]
      applies: [+cluster, <fixture_file.kept]

a_pending_move_goes_with_the_stage:
  steps:
    - files:
        main.tf: |
          resource "terraform_data" "old" { for_each = toset(["é \"x\""]) }
          module "before" {
            source = "./m"
            count  = 1
          }
        m/main.tf: |
          resource "terraform_data" "inside" {}
      before: [apply -auto-approve]
      applies: [""]
    - files:
        main.tf: |
          moved {
            from = terraform_data.old
            to   = terraform_data.new
          }
          moved {
            from = module.before[0]
            to   = module.after["é \"x\""]
          }
          resource "terraform_data" "new" { for_each = toset(["é \"x\""]) }
          module "after" {
            source   = "./m"
            for_each = toset(["é \"x\""])
          }
          resource "terraform_data" "a" { input = "key" }
          resource "terraform_data" "b" { for_each = toset([terraform_data.a.output]) }
      applies: [+a, "+b[key]"]

what_has_moved_is_what_cannot_be_planned:
  steps:
    - files:
        main.tf: |
          variable "key" { default = "x" }
          variable "revision" { default = 1 }
          resource "terraform_data" "a" {
            input            = var.key
            triggers_replace = var.revision
          }
        gate.tf: |
          resource "terraform_data" "old" { for_each = toset(["kept", terraform_data.a.output]) }
      applies: [+a, "+old[kept] +old[x]"]
    - files:
        gate.tf: |
          moved {
            from = terraform_data.old
            to   = terraform_data.new
          }
          resource "terraform_data" "new" { for_each = toset(["kept", terraform_data.a.output]) }
      with: [-var=key=y, -var=revision=2]
      says: ["Stage 1: the pending moves"]
      applies: ["", "-new[x]", +a -a, "+new[y]"]
    - files:
        gate.tf: |
          moved {
            from = terraform_data.new
            to   = terraform_data.newer
          }
          resource "terraform_data" "fresh" {}
          resource "terraform_data" "newer" { for_each = toset(["kept", terraform_data.fresh.id]) }
      with: [-var=key=y, -var=revision=2]
      exit: 1
      says: [make those moves with `state mv`]

a_replace_triggered_by_is_not_lost:
  steps:
    - files:
        main.tf: |
          variable "key" { default = "x" }
          resource "terraform_data" "a" { input = var.key }
          resource "terraform_data" "b" { for_each = toset([terraform_data.a.output]) }
          resource "terraform_data" "joins" {
            lifecycle { replace_triggered_by = [terraform_data.a] }
          }
          resource "terraform_data" "stays" {
            lifecycle { replace_triggered_by = [terraform_data.a.id] }
          }
      applies: [+a, "+b[x] +joins +stays"]
    - files:
        later.tf: |
          resource "terraform_data" "later" {
            depends_on = [terraform_data.b]
          }
      with: [-var=key=y]
      by_hand: true
      applies: [+joins -joins ~a, "+b[y] +later -b[x]"]
    - files:
        later.tf: |
          resource "terraform_data" "later" {
            depends_on = [terraform_data.b]
            lifecycle { replace_triggered_by = [terraform_data.a.output] }
          }
      with: [-var=key=z]
      plan_only: true
      exit: 1
      says: [use `tf-unknowns apply`]
    - with: [-var=key=z]
      says: ["add to the next: -replace=terraform_data.later"]
      applies: [+joins -joins ~a, "+b[z] +later -b[y] -later"]

last_known_is_applied_until_it_has_caught_up:
  providers: [value]
  steps:
    - files:
        main.tf: |
          module "deep" { source = "REPOSITORY//examples/last_known_chain" }
          output "routes" { value = module.deep.routes }
      plan_only: true
      exit: 2
      says: ["Warning: last_known: nothing is remembered"]
    - applies: null
      says: ["Applied stage 3: everything\nThe whole"]
      outputs: { routes: [gateway-a, gateway-b] }
    - plan_only: true
      says: [It is the last stage]

last_known_that_is_never_known:
  providers: [value]
  steps:
    # The stand-in turns out to be the value, so no other apply is needed.
    - files:
        main.tf: |
          variable "length" { default = 0 }
          module "restless" {
            source  = "REPOSITORY//modules/last_known"
            value   = substr("${uuid()}", 0, var.length)
            initial = ""
          }
      applies: [+module.restless.value_sensitive_memory.last]
      leaves_changes: true
    - with: [-var=length=30]
      exit: 1
      says: ["no progress: last_known"]
      applies: [~module.restless.value_sensitive_memory.last]

an_old_cli_stages_the_candidates:
  needs: "1.3"
  providers: [value]
  steps:
    - files:
        main.tf: |
          terraform {
            required_providers {
              value = { source = "terraform.local/local/value" }
            }
          }
          resource "value_promise" "a" { value = "key" }
          resource "value_stash" "b" { for_each = toset([value_promise.a.result]) }
      applies: [+value_promise.a, "+value_stash.b[key]"]
