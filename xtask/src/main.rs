use std::process::ExitCode;

use clap::Parser;
use xtask::{bench, demo, dist, generate, install, new, repository};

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
}

fn main() -> ExitCode {
    let command = Command::parse();
    let outcome = repository::root().and_then(|root| match command {
        Command::Demo(options) => demo::run(&root, &options),
        Command::Gen(options) => generate::run(&root, &options),
        Command::New(options) => new::run(&root, &options),
        Command::Install(options) => install::run(&root, &options),
        Command::Dist(options) => dist::run(&root, &options),
        Command::Bench(options) => bench::run(&root, &options),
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
