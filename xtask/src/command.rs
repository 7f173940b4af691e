//! The command line.

use std::process::ExitCode;

use anyhow::bail;
use clap::Parser;
use toolbox::workspace;

use crate::{bench, demo, dist, generate, gitea, install, new, review_aws};

/// Commands for working on this repository.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Plan and apply an example with a real CLI
    Demo(demo::Options),
    /// Write Rust, reference pages and JSON Schemas from the schema files
    Gen(generate::Options),
    /// Start a resource, data source, function or provider
    New(new::Options),
    /// Build the providers and put them where Terraform and OpenTofu find them
    Install(install::Options),
    /// Write release assets under target/dist
    Dist(dist::Options),
    /// Measure against hashicorp/null and terraform_data
    Bench(bench::Options),
    /// Start a Gitea on loopback, and test the example provider for its API
    Gitea(gitea::Options),
    /// Check `tf-unknowns review` on terraform-aws-modules, against a mock of AWS on loopback
    ReviewAws(review_aws::Options),
}

/// The whole `main` of `cargo xtask`, here and in a repository that depends on this one.
pub fn main() -> ExitCode {
    let command = Command::parse();
    let outcome = workspace::root().and_then(|root| match command {
        Command::Demo(options) => demo::run(&root, &options),
        Command::Gen(options) => generate::run(&root, &options),
        Command::New(options) => new::run(&root, &options),
        Command::Install(options) => install::run(&root, &options),
        Command::Dist(options) => dist::run(&root, &options),
        Command::Bench(options) if workspace::is_upstream(&root) => bench::run(&root, &options),
        Command::Bench(_) => bail!("`bench` measures providers that this repository does not have"),
        Command::Gitea(options) if workspace::is_upstream(&root) => gitea::run(&root, &options),
        Command::Gitea(_) => bail!("`gitea` tests a provider that this repository does not have"),
        Command::ReviewAws(options) if workspace::is_upstream(&root) => {
            review_aws::run(&root, &options)
        }
        Command::ReviewAws(_) => {
            bail!("`review-aws` checks a command that this repository does not have")
        }
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let prefix = if error.is::<codegen::Mistakes>() { "" } else { "error: " };
            eprintln!("{prefix}{error:#}");
            ExitCode::FAILURE
        }
    }
}
