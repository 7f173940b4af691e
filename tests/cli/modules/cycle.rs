//! "Error: Cycle" with `create_before_destroy`, and the ways out that the READMEs give.
//!
//! The CLI passes that setting on to what a resource depends on, and notes it in state. A targeted
//! apply drops the note. Some CLIs then find the cycle at plan and others at apply.

use acceptance::Project;
use anyhow::Result;
use serde_json::json;
use testbed::sandbox::Sandbox;

const CONFIG: &str = r#"
    variable "revisions" { type = map(number) }
    resource "terraform_data" "up" {
      for_each         = var.revisions
      triggers_replace = each.value
    }
    locals { ids = [for up in terraform_data.up : up.id] }
    module "keys" {
      source = "../../modules/stable_keys"
      value  = local.ids
      strict = false
    }
    module "last" {
      source  = "../../modules/last_known"
      value   = toset(local.ids)
      initial = toset([])
    }
    resource "terraform_data" "by_key" {
      for_each         = module.keys.result
      triggers_replace = each.value
      lifecycle { create_before_destroy = true }
    }
    resource "terraform_data" "by_id" {
      for_each = module.last.result
      lifecycle { create_before_destroy = true }
    }
    output "users" { value = [length(terraform_data.by_key), length(terraform_data.by_id)] }
"#;

const THREE: &str = "-var=revisions={a=1,b=1,c=1}";
const TWO: &str = "-var=revisions={a=1,b=1}";
const ONE: &str = "-var=revisions={a=1}";
const ONLY_THE_IDS: &str = "-target=terraform_data.up";

pub fn the_cycle_after_a_targeted_apply_has_two_ways_out(sandbox: &Sandbox) -> Result<()> {
    let project = Project::with(sandbox, CONFIG)?;
    apply(&project, &[THREE, ONLY_THE_IDS])?;
    apply(&project, &[THREE])?;

    apply(&project, &[THREE, ONLY_THE_IDS])?;
    meets_the_cycle(&project, TWO)?;
    apply(&project, &[THREE])?;
    apply(&project, &[TWO])?;
    assert_eq!(project.outputs()?["users"], json!([2, 2]));

    apply(&project, &[TWO, ONLY_THE_IDS])?;
    meets_the_cycle(&project, ONE)?;
    apply(&project, &[ONE, "-target=module.keys", "-target=module.last"])?;
    apply(&project, &[ONE])?;
    assert_eq!(project.outputs()?["users"], json!([1, 1]));
    Ok(())
}

pub fn the_cycle_in_the_run_that_adds_the_setting_has_a_way_out(sandbox: &Sandbox) -> Result<()> {
    let one_goes_and_one_is_replaced = "-var=revisions={a=2,b=1}";
    let project = Project::with(sandbox, &CONFIG.replace("destroy = true", "destroy = false"))?;
    apply(&project, &[THREE])?;

    project.configure("main.tf", CONFIG)?;
    meets_the_cycle(&project, one_goes_and_one_is_replaced)?;
    apply(&project, &[THREE])?;
    apply(&project, &[one_goes_and_one_is_replaced])?;
    assert_eq!(project.outputs()?["users"][0], 2);
    Ok(())
}

fn apply(project: &Project<'_>, arguments: &[&str]) -> Result<String> {
    project.run(&[&["apply", "-auto-approve"], arguments].concat())
}

fn meets_the_cycle(project: &Project<'_>, revisions: &str) -> Result<()> {
    project.attempt("apply", &["-auto-approve", revisions])?.failed_with(&["Cycle"])
}
