//! `cargo xtask demo`: an example through plan and apply, in a scratch folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::Value;
use testbed::cli::Cli;
use testbed::plan::Plan;
use testbed::sandbox::Sandbox;
use testbed::{cargo, files, process};

use crate::repository;

#[derive(clap::Args)]
pub struct Options {
    /// A folder of examples/, or a type or function whose reference page has the example
    #[arg(default_value = "is_known")]
    example: String,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let stage = tempfile::tempdir()?;
    let directory = lay_out(root, &options.example, stage.path())?;
    let cli = Cli::find(root)?;
    let binaries =
        cargo::binaries(&mut cargo::build(root, &repository::shipped_providers(root, None)?))?;
    let sandbox = Sandbox::new(cli, &binaries, &[])?;
    let command = || sandbox.command(&directory);
    println!("Running {} with {}", options.example, sandbox.cli);
    process::read(command().arg("init"))?;

    // What is unknown in the first run is known in the second, which is what most examples are about.
    for run in ["First", "Second"] {
        println!("\n=== {run} run: plan");
        process::run(command().args(["plan", "-out=demo.tfplan"]))?;
        let plan: Value = serde_json::from_str(&process::read(command().args([
            "show",
            "-json",
            "demo.tfplan",
        ]))?)?;
        println!("\n=== {run} run: apply");
        process::run(command().args(["apply", "demo.tfplan"]))?;
        let applied: Value =
            serde_json::from_str(&process::read(command().args(["output", "-json"]))?)?;
        println!("\n=== {run} run: outputs");
        print_outputs(&Plan(plan), &applied);
    }
    Ok(())
}

/// Puts the example under `stage`, and returns its directory.
fn lay_out(root: &Path, name: &str, stage: &Path) -> Result<PathBuf> {
    let folders = files::entries(&root.join("examples"))?;
    let mut names: Vec<_> = folders
        .iter()
        .filter_map(|folder| Some(folder.file_name()?.to_str()?.to_owned()))
        .collect();
    let directory = stage.join("examples").join(name);
    if names.iter().any(|folder| folder == name) {
        files::copy_tree(&root.join("modules"), &stage.join("modules"))?;
        files::copy_tree(&root.join("examples").join(name), &directory)?;
        return Ok(directory);
    }
    for provider in
        codegen::load(root)?.iter().filter(|provider| provider.folder.starts_with("provider"))
    {
        for header in provider.headers() {
            let page = match header.kind {
                codegen::model::Kind::Function => format!("{}_{}", provider.name, header.name),
                _ => header.full_name.clone(),
            };
            if page == name {
                let example = header.examples.first().context("the page has no example")?;
                files::write(&directory.join("main.tf"), &example.config)?;
                return Ok(directory);
            }
            names.push(page);
        }
    }
    names.sort_unstable();
    names.dedup();
    bail!("there is no example {name:?}; there are {}", names.join(", "))
}

fn print_outputs(plan: &Plan, applied: &Value) {
    let mut rows = vec![["output", "at plan", "after apply"].map(str::to_owned)];
    for (name, planned) in plan.output_values() {
        let hidden = applied[name]["sensitive"] == true;
        let show =
            |value: &Value| if hidden { "(sensitive)".to_owned() } else { value.to_string() };
        let at_plan = planned.map_or_else(|| "(known after apply)".to_owned(), show);
        rows.push([name.to_owned(), at_plan, show(&applied[name]["value"])]);
    }
    let [first, second] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for [name, at_plan, after_apply] in rows {
        println!("{name:first$}   {at_plan:second$}   {after_apply}");
    }
}
