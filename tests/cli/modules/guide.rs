//! What the guide says about the modules and that a case cannot: mocks and failing plans.

use acceptance::Project;
use anyhow::Result;
use testbed::sandbox::Sandbox;

pub fn a_check_block_names_the_unknown_paths_in_a_failing_plan(sandbox: &Sandbox) -> Result<()> {
    let project = Project::copy_of(sandbox, "examples/unknown_paths")?;
    project.write(
        "failing.tf",
        r#"resource "value_stash" "each" { for_each = toset(local.servers[*].id) }"#,
    )?;
    testbed::files::write(&project.path("outer/main.tf"), r#"module "deep" { source = "../" }"#)?;
    project.run(&["-chdir=outer", "init"])?;
    let output = project.command(&["-chdir=outer", "plan", "-no-color"]).output()?;
    let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
    assert!(printed.contains("Invalid for_each argument"), "{printed}");
    assert!(printed.contains("Unknown: .servers[0].id"), "{printed}");
    Ok(())
}

pub fn a_mocked_provider_works_or_is_refused_by_name(sandbox: &Sandbox) -> Result<()> {
    let config = r#"
        terraform {
          required_providers {
            value = { source = "terraform.local/local/value" }
          }
        }
        variable "follows_an_unknown" { default = false }
        variable "uses_stable_keys" { default = false }
        resource "terraform_data" "up" {}
        module "is_known" {
          source = "../../modules/is_known"
          value  = [terraform_data.up.id]
        }
        module "last_known" {
          source  = "../../modules/last_known"
          value   = toset([var.follows_an_unknown ? terraform_data.up.id : "a"])
          initial = toset([])
        }
        module "stable_keys" {
          source = "../../modules/stable_keys"
          count  = var.uses_stable_keys ? 1 : 0
          value  = ["a"]
        }
        resource "terraform_data" "each" { for_each = module.last_known.result }
    "#;
    let tests = r#"
        mock_provider "value" {}
        run "mocked" {
          assert {
            condition     = !module.is_known.fully && keys(terraform_data.each) == ["a"]
            error_message = "Wrong answers."
          }
        }
    "#;
    let project = Project::with(sandbox, config)?;
    project.write("main.tftest.hcl", tests)?;
    assert_eq!(project.attempt("test", &[])?.passed(&[])?.passed_runs(), 1);
    for variable in ["-var=follows_an_unknown=true", "-var=uses_stable_keys=true"] {
        project.attempt("test", &[variable])?.failed_with(&["Do not mock the value provider"])?;
    }
    Ok(())
}
