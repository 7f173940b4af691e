//! The command line.

mod apply;
mod console;
mod explain;
mod fix;
mod import;
mod inputs;
mod plan;
mod review;
mod stages;

use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, thread};

use clap::Parser;
use console::COULD_NOT_TELL;

use crate::terraform::terragrunt;

/// The stack size of the thread that does the work. It is large because the parser and the search
/// for causes recurse. Only the part that is used takes memory.
const STACK_SIZE: usize = 512 << 20;

/// Explains what is "(known after apply)" in Terraform and OpenTofu, and what to do about it
#[derive(Parser)]
#[command(name = "tf-unknowns", version)]
enum Command {
    /// Plan in this folder, and trace each unknown that is in the way to its cause and its remedy
    ///
    /// Exits with 0 if there is no problem, 2 if there are problems, and 1 if it could not tell.
    Explain(explain::Arguments),
    /// Plan in this folder, and find out what each "(known after apply)" will really change
    ///
    /// Exits with 2 if a change is hidden or a replacement is noise, with 1 if it could not tell, and
    /// otherwise with 0.
    Review(review::Arguments),
    /// Apply the whole configuration, in stages if an unknown is in the way of one plan
    ///
    /// Exits with 0 if the whole configuration is applied, and otherwise with 1.
    Apply(apply::Arguments),
    /// Save the next stage as an ordinary plan file
    ///
    /// Exits with 0 if that plan is the last, 2 if more will follow, and 1 if it saved none.
    Plan(plan::Arguments),
    /// Import an object, although the keys of another block are unknown
    Import(import::Arguments),
    /// Print, as a diff, the edits that a trial plan proves to mend those problems
    ///
    /// Exits with 0 if no problem remains, 2 if some do, and 1 if it could not tell.
    Fix(fix::Arguments),
    /// List the inputs of a module that must be known at plan, from its source alone
    ///
    /// Exits with 2 if --check finds a new demand, and 1 if a file could not be read.
    Inputs(inputs::Arguments),
}

pub fn main() -> ExitCode {
    if let Some(relayed) = terragrunt::relay() {
        return relayed.unwrap_or_else(|error| failure(&error).into());
    }
    let command = match Command::try_parse_from(with_two_dashes(env::args_os())) {
        Ok(command) => command,
        // Clap's own status for a mistake is 2, which here means that there are problems.
        Err(error) => {
            _ = error.print();
            return ExitCode::from(u8::from(error.use_stderr()));
        }
    };
    let run = move || match command {
        Command::Explain(options) => explain::run(&options),
        Command::Review(options) => review::run(&options),
        Command::Apply(options) => apply::run(&options),
        Command::Plan(options) => plan::run(&options),
        Command::Import(options) => import::run(&options),
        Command::Fix(options) => fix::run(&options),
        Command::Inputs(options) => inputs::run(&options),
    };
    let outcome = match thread::Builder::new().stack_size(STACK_SIZE).spawn(run) {
        Ok(thread) => thread.join().unwrap_or(Ok(COULD_NOT_TELL)),
        Err(error) => Err(error.into()),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| failure(&error)))
}

fn failure(error: &anyhow::Error) -> u8 {
    eprintln!("error: {error:#}");
    COULD_NOT_TELL
}

/// Lets `-out` and `-auto-approve` be spelled as the CLIs spell them.
fn with_two_dashes(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words: Vec<_> = words.collect();
    for word in words.iter_mut().take_while(|word| *word != "--") {
        let text = word.to_str().unwrap_or_default();
        if matches!(text.split('=').next(), Some("-out" | "-auto-approve")) {
            *word = format!("-{text}").into();
        }
    }
    words
}
