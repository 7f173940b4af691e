//! The command line of a provider binary.

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::install::Install;
use crate::registry::Provider;
use crate::{console, server};

/// A provider for Terraform and OpenTofu, which start it themselves.
#[derive(Default, Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Options {
    /// Serve until Ctrl-C, and print the TF_REATTACH_PROVIDERS that points a CLI at this process
    #[arg(long)]
    debug: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Copy this binary to where Terraform and OpenTofu look for local providers
    Install(Install),
}

impl Options {
    fn of(provider: &Provider) -> Self {
        let command = Self::command().name(provider.binary_name()).version(provider.version);
        Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
    }
}

/// The whole `main` of a provider.
pub fn run(provider: Provider) -> ExitCode {
    let binary = provider.binary_name();
    // A CLI passes no arguments and starts the provider several times a run, so it skips the parser.
    let options =
        if std::env::args_os().len() > 1 { Options::of(&provider) } else { Options::default() };
    let outcome = match options.command {
        Some(Command::Install(install)) => install.run(&provider),
        None if options.debug => server::serve_for_debugger(provider),
        None => server::serve_for_cli(provider),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::warn(format!("{binary}: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
