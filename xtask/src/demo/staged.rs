//! The demo of `tf-unknowns`: a plan that fails, its explanation, and an apply in stages.

use std::path::Path;

use anyhow::{Result, ensure};
use testbed::cli::Cli;
use toolbox::process;

use super::command_example::CommandExample;
use crate::repository::COMMAND;

pub const EXAMPLE: &str = "staged";

pub fn show(root: &Path, cli: Cli) -> Result<()> {
    let example = CommandExample::new(root, cli, EXAMPLE)?;

    println!("\n=== The CLI's own plan");
    let plan = example.cli("plan").status()?;
    ensure!(!plan.success(), "the example expects an error here, and there was none");

    println!("\n=== {COMMAND} explain");
    let explained = example.ours("explain").status()?;
    ensure!(explained.code() == Some(2), "{COMMAND} found no problem: {explained}");

    println!("\n=== {COMMAND} apply");
    process::run(example.ours("apply").arg("--auto-approve"))?;

    println!("\n=== The next plan");
    process::run(example.cli("plan").arg("-detailed-exitcode"))
}
