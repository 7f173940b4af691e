//! The steps of docs/switching.md, as it prints them.

use std::fs;

use acceptance::{Needs, Project, root};
use anyhow::{Context, Result, ensure};
use testbed::cli::Version;
use testbed::sandbox::Sandbox;
use xtask::markdown::code_blocks;

use super::side::Maker;

crate::scenarios![
    null_switches_and_switches_back,
    every_type_of_random_switches_and_switches_back,
    every_type_of_time_switches_and_switches_back,
    a_provisioner_moved_to_a_stash_runs_for_each_change
        @ Needs::each(Version::new(1, 8), Version::new(1, 10)),
];

fn null_switches_and_switches_back(sandbox: &Sandbox) -> Result<()> {
    let resources = r#"resource "null_resource" "NAME" { triggers = { a = "1", b = null } }"#;
    switch_and_switch_back(sandbox, "null", resources)
}

fn every_type_of_random_switches_and_switches_back(sandbox: &Sandbox) -> Result<()> {
    let resources = r#"
        resource "random_bytes" "NAME" { length = 16 }
        resource "random_id" "NAME" {
          byte_length = 8
          prefix      = "web-"
          keepers     = { a = "1", b = null }
        }
        resource "random_integer" "NAME" {
          min = -5
          max = 9007199254740993
        }
        resource "random_password" "NAME" {
          length           = 80
          min_special      = 3
          override_special = "é€-"
        }
        resource "random_pet" "NAME" { prefix = "web" }
        resource "random_shuffle" "NAME" { input = ["a", "b", null] }
        resource "random_string" "NAME" {
          length  = 8
          numeric = false
        }
        resource "random_uuid" "NAME" {}
        resource "random_uuid4" "NAME" {}
        resource "random_uuid7" "NAME" {}
    "#;
    switch_and_switch_back(sandbox, "random", resources)
}

fn every_type_of_time_switches_and_switches_back(sandbox: &Sandbox) -> Result<()> {
    let resources = r#"
        resource "time_offset" "NAME" { offset_days = 7 }
        resource "time_rotating" "NAME" { rotation_days = 30 }
        resource "time_sleep" "NAME" { create_duration = "1ms" }
        resource "time_static" "NAME" { triggers = { a = "1", b = null } }
    "#;
    switch_and_switch_back(sandbox, "time", resources)
}

fn a_provisioner_moved_to_a_stash_runs_for_each_change(sandbox: &Sandbox) -> Result<()> {
    let before = r#"
        resource "null_resource" "announce" {
          triggers = { release = var.release }
          provisioner "local-exec" { command = "echo ${var.release} >> releases.txt" }
        }
    "#;
    let moved = block_of_guide("terraform", "triggers_replace")?;
    let providers = r#"
        terraform {
          required_providers {
            null  = { source = "terraform.local/local/null" }
            value = { source = "terraform.local/local/value" }
          }
        }
    "#;
    let project = Project::with(sandbox, providers)?;
    project.write("variables.tf", r#"variable "release" { type = string }"#)?;
    for (config, release, announced) in [
        (before, "release=1", "1\n"),
        (&moved, "release=1", "1\n"),
        (&moved, "release=2", "1\n2\n"),
    ] {
        project.write("announce.tf", config)?;
        project.run(&["apply", "-auto-approve", "-var", release])?;
        assert_eq!(fs::read_to_string(project.path("releases.txt"))?, announced);
    }
    Ok(())
}

/// Each provider creates `resources` once, under a `NAME` of its own.
fn switch_and_switch_back(sandbox: &Sandbox, provider: &str, resources: &str) -> Result<()> {
    let theirs = Maker::HashiCorp.source(provider);
    let ours = Maker::Us.source(provider);
    let project = Project::empty(sandbox)?;
    project.write("versions.tf", &Maker::HashiCorp.required_providers(provider))?;
    project.write("theirs.tf", &resources.replace("NAME", "theirs"))?;
    project.run(&["init"])?;
    project.run(&["apply", "-auto-approve"])?;

    // The guide shows the steps for `random`, and says that only the name differs for the others.
    let shown = Maker::Us.source("random");
    let commands = block_of_guide("shell", &shown)?.replace("random", provider);
    project
        .write("versions.tf", &block_of_guide("terraform", &shown)?.replace("random", provider))?;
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
