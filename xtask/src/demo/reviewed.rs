//! The demo of `tf-unknowns review`: two plans that look the same, of which one changes a policy.

use std::path::Path;

use anyhow::{Result, ensure};
use testbed::cli::Cli;
use toolbox::process;

use super::command_example::CommandExample;
use crate::repository::COMMAND;

pub const EXAMPLE: &str = "review";

/// The options of each plan, and how its review exits.
const PLANS: [(&[&str], i32); 2] =
    [(&["-var=tag=2"], 0), (&["-var=tag=2", "-var=action=admin"], 2)];

pub fn show(root: &Path, cli: Cli) -> Result<()> {
    let example = CommandExample::new(root, cli, EXAMPLE)?;
    process::read(example.cli("apply").arg("-auto-approve"))?;

    for (options, exit_code) in PLANS {
        println!("\n=== The CLI's own plan with {}", options.join(" "));
        process::run(example.cli("plan").args(options))?;
        println!("\n=== {COMMAND} review -- {}", options.join(" "));
        let status = example.ours("review").arg("--").args(options).status()?;
        ensure!(status.code() == Some(exit_code), "the review should not end with {status}");
    }
    Ok(())
}
