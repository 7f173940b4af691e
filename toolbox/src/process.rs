//! Running other programs.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Runs a command to its end with our own stdout and stderr.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {}", name(command)))?;
    ensure!(status.success(), "{} failed: {status}", name(command));
    Ok(())
}

/// Runs a command to its end and returns what it printed. A failure brings its output along.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {}", name(command)))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{} failed: {}\n{stdout}{stderr}",
        name(command),
        output.status
    );
    Ok(stdout.into_owned())
}

/// The first of these programs that is on PATH.
pub fn find(programs: &[&str]) -> Option<PathBuf> {
    let search_path = env::var_os("PATH")?;
    for program in programs {
        for folder in env::split_paths(&search_path) {
            let path = folder.join(format!("{program}{}", env::consts::EXE_SUFFIX));
            if path.is_file() {
                return Some(path);
            }
        }
    }
    None
}

/// The program and its first argument, such as `cargo build`.
fn name(command: &Command) -> String {
    let program = command.get_program().display();
    match command.get_args().next() {
        Some(verb) => format!("{program} {}", verb.display()),
        None => program.to_string(),
    }
}
