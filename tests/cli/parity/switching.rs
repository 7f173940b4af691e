//! The steps of docs/switching.md, as it prints them.

use std::fs;

use acceptance::{Project, root};
use anyhow::{Context, Result, ensure};
use testbed::sandbox::Sandbox;
use xtask::markdown::code_blocks;

use super::side::Maker;

crate::scenarios![null_switches_and_switches_back];

fn null_switches_and_switches_back(sandbox: &Sandbox) -> Result<()> {
    let resources = r#"resource "null_resource" "NAME" { triggers = { a = "1", b = null } }"#;
    switch_and_switch_back(sandbox, "null", resources)
}

/// Each provider creates `resources` once, under a `NAME` of its own.
fn switch_and_switch_back(sandbox: &Sandbox, provider: &str, resources: &str) -> Result<()> {
    let (theirs, ours) = (Maker::HashiCorp.source(provider), Maker::Us.source(provider));
    let project = Project::empty(sandbox)?;
    project.write("versions.tf", &Maker::HashiCorp.required_providers(provider))?;
    project.write("theirs.tf", &resources.replace("NAME", "theirs"))?;
    project.run(&["init"])?;
    project.run(&["apply", "-auto-approve"])?;

    let shown = Maker::Us.source(provider);
    let commands = block_of_guide("shell", &shown)?;
    project.write("versions.tf", &block_of_guide("terraform", &shown)?)?;
    check_no_changes_after(&project, &commands)?;

    project.write("ours.tf", &resources.replace("NAME", "ours"))?;
    project.run(&["apply", "-auto-approve"])?;
    project.write("versions.tf", &Maker::HashiCorp.required_providers(provider))?;
    let swapped = commands.replace(&format!("{theirs} {ours}"), &format!("{ours} {theirs}"));
    check_no_changes_after(&project, &swapped)
}

fn block_of_guide(language: &str, containing: &str) -> Result<String> {
    let guide = fs::read_to_string(root().join("docs/switching.md"))?;
    let block = code_blocks(&guide, language).into_iter().find(|block| block.contains(containing));
    Ok(block.with_context(|| format!("the guide has no block with {containing}"))?.to_owned())
}

fn check_no_changes_after(project: &Project<'_>, commands: &str) -> Result<()> {
    let mut printed = String::new();
    for command in commands.lines() {
        let arguments: Vec<_> = command.split_whitespace().skip(1).collect();
        printed = project.run(&arguments)?;
    }
    ensure!(printed.contains("No changes"), "{printed}");
    Ok(())
}
