//! The demo of `tf-unknowns`: a plan that fails, its explanation, and an apply in stages.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use testbed::cli::Cli;
use testbed::sandbox::Sandbox;
use toolbox::{cargo, files, process};

use crate::repository::COMMAND;

pub const EXAMPLE: &str = "staged";

/// The example makes nothing outside its state, so there is nothing to destroy afterwards.
pub fn show(root: &Path, cli: Cli) -> Result<()> {
    let built = cargo::programs(cargo::command(root).args(["build", "--package", COMMAND]))?;
    let program = &built.first().context("the build made no program")?.path;
    let sandbox = Sandbox::new(cli, &[], &[])?;
    let directory = sandbox.path().join(EXAMPLE);
    files::copy_tree(&root.join("examples").join(EXAMPLE), &directory)?;
    println!("Running {EXAMPLE} with {} in {}", sandbox.cli, directory.display());
    process::read(sandbox.command(&directory).arg("init"))?;
    let ours = |verb: &str| {
        println!("\n=== {COMMAND} {verb}");
        let mut command = sandbox.command_of(program, &directory);
        command.args([verb, "--cli"]).arg(&sandbox.cli.path);
        command
    };

    println!("\n=== The CLI's own plan");
    let plan = sandbox.command(&directory).arg("plan").status()?;
    ensure!(!plan.success(), "the example expects an error here, and there was none");
    let explained = ours("explain").status()?;
    ensure!(explained.code() == Some(2), "{COMMAND} found no problem: {explained}");
    process::run(ours("apply").arg("--auto-approve"))?;
    println!("\n=== The next plan");
    process::run(sandbox.command(&directory).args(["plan", "-detailed-exitcode"]))
}
