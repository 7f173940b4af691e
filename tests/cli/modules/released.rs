//! The modules of each release on today's provider, since users pin the two apart. Today's modules
//! then take over their state.

use std::process::Command;

use acceptance::{Change, Outcome, Project, Severity, root};
use anyhow::{Context, Result, ensure};
use serde_json::json;
use testbed::process;
use testbed::sandbox::Sandbox;

const RELEASE_0_6: &str = "456b6201b365a8dd1f9183926ad61fae84e35bf7";
const RELEASE_0_7: &str = "908b553b7c309ec1cc92d1f5e303d859c1ad275c";

/// `MODULES` stands for the folder that they come from. A new `revision` makes the names unknown.
const SINCE_0_6: &str = r#"
    variable "names" { type = list(string) }
    variable "revision" { type = number }
    resource "value_promise" "gate" { value = [0, var.revision] }
    locals { names = [for name in var.names : [name][value_promise.gate.result[0]]] }

    module "known" {
      source = "MODULES/is_known"
      value  = local.names
    }
    module "last" {
      source  = "MODULES/last_known"
      value   = toset(local.names)
      initial = toset([])
    }
    module "secret" {
      source  = "MODULES/last_known"
      value   = { password = sensitive("hunter2"), user = local.names[0] }
      initial = { password = "none", user = "none" }
    }
    resource "value_stash" "by_name" { for_each = module.last.result }
    output "names" { value = keys(value_stash.by_name) }
    output "was_known" { value = module.known.fully }
    output "secret" { value = [module.secret.result.user, issensitive(module.secret.result.password)] }
"#;

const SINCE_0_7: &str = r#"
    module "keys" {
      source = "MODULES/stable_keys"
      value  = local.names
    }
    resource "value_stash" "by_key" {
      for_each = module.keys.result
      value    = each.value
    }
    output "keyed" { value = module.keys.result }
"#;

pub fn the_released_0_6_runs_on_todays_provider_and_upgrades(sandbox: &Sandbox) -> Result<()> {
    let project = run_release(sandbox, RELEASE_0_6, SINCE_0_6)?;
    let updated =
        ["module.last.value_sensitive_memory.last", "module.secret.value_sensitive_memory.last"];
    upgrade(&project, SINCE_0_6, &updated)
}

pub fn the_released_0_7_runs_on_todays_provider_and_upgrades(sandbox: &Sandbox) -> Result<()> {
    let config = [SINCE_0_6, SINCE_0_7].concat();
    let project = run_release(sandbox, RELEASE_0_7, &config)?;
    // "c" stood second when it got its key, and stands first now.
    let keyed = json!({ "0": "b", "1": "c" });
    assert_eq!(project.outputs()?["keyed"], keyed);

    upgrade(&project, &config, &["module.keys.value_stable_keys.this"])?;
    assert_eq!(project.outputs()?["keyed"], keyed);

    // Going back keeps the keys too.
    take_modules_from(&project, "./released/modules", &config)?;
    apply(&project, 4, r#"["c","b"]"#)?;
    assert_eq!(project.outputs()?["keyed"], keyed);
    Ok(())
}

/// Runs the release's own tests, and then takes its modules through unknown and known values.
fn run_release<'a>(sandbox: &'a Sandbox, commit: &str, config: &str) -> Result<Project<'a>> {
    let project = Project::empty(sandbox)?;
    check_out_modules(&project, commit)?;
    for module in ["is_known", "last_known"] {
        let folder = format!("-chdir=released/modules/{module}");
        project.run(&[&folder, "init"])?;
        let printed = project.run(&[&folder, "test", "-no-color"])?;
        ensure!(!printed.contains(" 0 passed"), "{module} ran no test:\n{printed}");
    }

    take_modules_from(&project, "./released/modules", config)?;
    let run = |revision, names| apply(&project, revision, names);
    run(1, r#"["a","b"]"#)?;
    expect(&project, &[], false, json!(["none", false]))?;
    run(1, r#"["a","b"]"#)?.passed(&[])?;
    expect(&project, &["a", "b"], true, json!(["a", true]))?;
    run(2, r#"["b","c"]"#)?.said(Severity::Warning, &["Another apply is needed"])?;
    expect(&project, &["a", "b"], false, json!(["a", true]))?;
    run(2, r#"["c","b"]"#)?.passed(&[])?;
    expect(&project, &["b", "c"], true, json!(["c", true]))?;
    Ok(project)
}

/// Today's modules update these resources of their own and no other, and have lost no memory.
fn upgrade(project: &Project<'_>, config: &str, updated: &[&str]) -> Result<()> {
    take_modules_from(project, "../../modules", config)?;
    let planned = project.attempt("plan", &[])?.passed(&[])?;
    let mut changes: Vec<_> = project.changes(&planned)?.iter().map(Change::to_string).collect();
    changes.sort();
    assert_eq!(changes, updated.iter().map(|it| format!("update {it}")).collect::<Vec<_>>());

    apply(project, 3, r#"["c","b"]"#)?.passed(&["using the remembered value".to_owned()])?;
    expect(project, &["b", "c"], false, json!(["c", true]))
}

fn check_out_modules(project: &Project<'_>, commit: &str) -> Result<()> {
    let git = |arguments: &[&str]| {
        process::read(Command::new("git").current_dir(root()).args(arguments))
            .with_context(|| format!("this test needs a clone that has commit {commit}"))
    };
    for file in git(&["ls-tree", "-r", "--name-only", commit, "modules"])?.lines() {
        project
            .write(&format!("released/{file}"), &git(&["show", &format!("{commit}:{file}")])?)?;
    }
    Ok(())
}

fn take_modules_from(project: &Project<'_>, folder: &str, config: &str) -> Result<()> {
    project.configure("main.tf", &config.replace("MODULES", folder))?;
    project.run(&["init"])?;
    Ok(())
}

/// Odd revisions save their plan, and even ones do not.
fn apply(project: &Project<'_>, revision: u32, names: &str) -> Result<Outcome> {
    project.write("terraform.tfvars", &format!("revision = {revision}\nnames = {names}\n"))?;
    let mut last = "-auto-approve";
    if revision % 2 == 1 {
        project.run(&["plan", "-out=tfplan"])?;
        last = "tfplan";
    }
    project.attempt("apply", &[last])?.passed_allowing(|_| true)
}

fn expect(
    project: &Project<'_>,
    names: &[&str],
    was_known: bool,
    secret: serde_json::Value,
) -> Result<()> {
    let outputs = project.outputs()?;
    let found = json!([outputs["names"], outputs["was_known"], outputs["secret"]]);
    let expected = json!([names, was_known, secret]);
    ensure!(found == expected, "the outputs are {found}, not {expected}");
    Ok(())
}
