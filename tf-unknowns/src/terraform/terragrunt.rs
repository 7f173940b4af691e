//! Running the CLI through Terragrunt, so that a unit's inputs, arguments and hooks all apply.
//!
//! Terragrunt always starts the CLI in its own folder. So it is given this program as its CLI,
//! which relays each call to the real one, and can send the call that we asked for to a mirror.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::options::takes_next_word;

/// The environment variable that holds a [`Relay`] as JSON.
const RELAY: &str = "TF_UNKNOWNS_RELAY";

/// The unit in the current folder.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Unit {
    #[serde(skip)]
    terragrunt: PathBuf,
    #[serde(rename = "terraform_binary")]
    pub cli: PathBuf,
    #[serde(rename = "working_dir")]
    pub folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Relay {
    cli: PathBuf,
    verb: String,
    folder: Option<PathBuf>,
    variables: Vec<(String, OsString)>,
}

impl Unit {
    pub fn is_named_by(program: &Path) -> bool {
        program.file_name().is_some_and(|name| name.to_string_lossy().starts_with("terragrunt"))
    }

    /// Asks Terragrunt for the unit in the current folder. That also makes it fetch the source and
    /// write the generated files.
    pub fn here(terragrunt: &Path) -> Result<Self> {
        let mut command = Command::new(terragrunt);
        let output = command.args(["info", "print"]).stdin(Stdio::null()).output();
        let output = output.with_context(|| format!("cannot start {}", terragrunt.display()))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "Terragrunt finds no unit here\n{}", complaint.trim());
        let unit: Self = serde_json::from_slice(&output.stdout)
            .context("cannot read what `terragrunt info print` says")?;
        Ok(Self { terragrunt: terragrunt.to_owned(), ..unit })
    }

    /// A command that has yet to get its verb. `folder` is where the CLI is to work, if elsewhere.
    pub fn command(
        &self,
        verb: &str,
        folder: Option<&Path>,
        variables: &[(String, OsString)],
    ) -> Result<Command> {
        let relay = Relay {
            cli: self.cli.clone(),
            verb: verb.to_owned(),
            folder: folder.map(Path::to_owned),
            variables: variables.to_vec(),
        };
        let mut command = Command::new(&self.terragrunt);
        command.args(["run", "--non-interactive", "--tf-forward-stdout", "--tf-path"]);
        command.arg(env::current_exe()?).arg("--").env(RELAY, serde_json::to_string(&relay)?);
        Ok(command)
    }
}

/// If Terragrunt has started this process as its CLI, runs the real one in its place.
pub fn relay() -> Option<Result<ExitCode>> {
    env::var(RELAY).ok().map(|relay| run_relay(&relay))
}

fn run_relay(relay: &str) -> Result<ExitCode> {
    let Relay { cli, verb, folder, variables } = serde_json::from_str(relay)?;
    let mut arguments: Vec<_> = env::args().skip(1).collect();
    let mut command = Command::new(&cli);
    if arguments.first() == Some(&verb) {
        command.args(folder.map(|folder| format!("-chdir={}", folder.display()))).envs(variables);
        if verb == "apply" {
            arguments = without_strays(&arguments);
        }
    }
    hand_over(command.args(arguments)).with_context(|| format!("cannot start {}", cli.display()))
}

/// The arguments of an apply without stray values. In front of a saved plan, Terragrunt drops a
/// `-var` but leaves its value if that is the next word.
fn without_strays(arguments: &[String]) -> Vec<String> {
    let is_wanted = |(position, word): &(usize, &String)| {
        *position == 0
            || position + 1 == arguments.len()
            || word.starts_with('-')
            || takes_next_word(arguments[position - 1].trim_start_matches('-'))
    };
    arguments.iter().enumerate().filter(is_wanted).map(|(_, word)| word.clone()).collect()
}

/// Runs the CLI in place of this process, so that a signal reaches it once.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}
