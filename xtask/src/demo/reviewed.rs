//! The demo of `tf-unknowns review`: two plans that look the same, of which one changes a policy.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use testbed::cli::Cli;
use testbed::sandbox::Sandbox;
use toolbox::{cargo, files, process};

use crate::repository::COMMAND;

pub const EXAMPLE: &str = "review";

/// The options of each plan, and how its review exits.
const PLANS: [(&[&str], i32); 2] =
    [(&["-var=tag=2"], 0), (&["-var=tag=2", "-var=action=admin"], 2)];

/// The example makes nothing outside its state, so there is nothing to destroy afterwards.
pub fn show(root: &Path, cli: Cli) -> Result<()> {
    let built = cargo::programs(cargo::command(root).args(["build", "--package", COMMAND]))?;
    let program = &built.first().context("the build made no program")?.path;
    let sandbox = Sandbox::new(cli, &[], &[])?;
    let directory = sandbox.path().join(EXAMPLE);
    files::copy_tree(&root.join("examples").join(EXAMPLE), &directory)?;
    println!("Running {EXAMPLE} with {} in {}", sandbox.cli, directory.display());
    process::read(sandbox.command(&directory).arg("init"))?;
    process::read(sandbox.command(&directory).args(["apply", "-auto-approve"]))?;

    for (options, exit_code) in PLANS {
        println!("\n=== The CLI's own plan with {}", options.join(" "));
        process::run(sandbox.command(&directory).arg("plan").args(options))?;
        println!("\n=== {COMMAND} review -- {}", options.join(" "));
        let mut review = sandbox.command_of(program, &directory);
        review.args(["review", "--cli"]).arg(&sandbox.cli.path).arg("--").args(options);
        let status = review.status()?;
        ensure!(status.code() == Some(exit_code), "the review should not end with {status}");
    }
    Ok(())
}
