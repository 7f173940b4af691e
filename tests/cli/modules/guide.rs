//! What the guide says about the modules and that a case cannot: scripts, mocks and failing plans.

use std::fs;
use std::process::Command;

use acceptance::{Project, root};
use anyhow::{Result, ensure};
use testbed::sandbox::Sandbox;

pub fn the_pipeline_loop_settles_nested_modules_and_is_bounded(sandbox: &Sandbox) -> Result<()> {
    let script = root().join("examples/last_known_chain/settle.sh");
    let guide = fs::read_to_string(root().join("docs/unknown-values.md"))?;
    ensure!(guide.contains(&fs::read_to_string(&script)?), "the guide has another loop");

    let project = Project::copy_of(sandbox, "examples/last_known_chain")?;
    let outer = project.path("../outer");
    testbed::files::write(
        &outer.join("main.tf"),
        r#"module "deep" { source = "../last_known_chain" }"#,
    )?;
    let settle = || -> Result<(bool, usize)> {
        let cli = project.command(&[]);
        let mut bash = Command::new("bash");
        for (name, value) in cli.get_envs() {
            match value {
                Some(value) => bash.env(name, value),
                None => bash.env_remove(name),
            };
        }
        let output =
            bash.arg(&script).env("CLI", cli.get_program()).current_dir(&outer).output()?;
        let applies = String::from_utf8(output.stdout)?.matches("Apply complete!").count();
        Ok((output.status.success(), applies))
    };

    project.run(&["-chdir=../outer", "init"])?;
    assert_eq!(settle()?, (true, 3));
    let listed = project.run(&["-chdir=../outer", "state", "list"])?;
    assert_eq!(listed.matches("module.deep.value_stash.route[").count(), 2, "{listed}");

    let never_settles = r#"module "restless" {
        source  = "../../modules/last_known"
        value   = uuid()
        initial = ""
    }"#;
    testbed::files::write(&outer.join("restless.tf"), never_settles)?;
    project.run(&["-chdir=../outer", "init"])?;
    assert_eq!(settle()?, (false, 5));
    Ok(())
}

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
