//! Running the CLI through Terragrunt, so that a unit's inputs, arguments and hooks all apply.
//!
//! Terragrunt always starts the CLI in its own folder. To plan in a mirror, it is given this program
//! as its CLI, which relays each call to the real one and sends that one call to the mirror.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// Holds a [`Relay`] as JSON.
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
    folder: PathBuf,
    variables: Vec<(String, OsString)>,
}

impl Unit {
    pub fn is_named_by(program: &Path) -> bool {
        program.file_name().is_some_and(|name| name.to_string_lossy().starts_with("terragrunt"))
    }

    /// Asking also makes Terragrunt fetch the source and write the generated files.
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

    pub fn command(&self) -> Command {
        self.run_with(&self.cli)
    }

    pub fn command_in(
        &self,
        verb: &str,
        folder: &Path,
        variables: &[(String, OsString)],
    ) -> Result<Command> {
        let relay = Relay {
            cli: self.cli.clone(),
            verb: verb.to_owned(),
            folder: folder.to_owned(),
            variables: variables.to_vec(),
        };
        let mut command = self.run_with(&env::current_exe()?);
        command.env(RELAY, serde_json::to_string(&relay)?);
        Ok(command)
    }

    fn run_with(&self, cli: &Path) -> Command {
        let mut command = Command::new(&self.terragrunt);
        command.args(["run", "--non-interactive", "--tf-forward-stdout", "--tf-path"]);
        command.arg(cli).arg("--");
        command
    }
}

/// If Terragrunt has started this process as its CLI, runs the real one and returns its status.
pub fn relay() -> Option<Result<ExitCode>> {
    env::var(RELAY).ok().map(|relay| run_relay(&relay))
}

fn run_relay(relay: &str) -> Result<ExitCode> {
    let Relay { cli, verb, folder, variables } = serde_json::from_str(relay)?;
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let mut command = Command::new(&cli);
    if arguments.first().is_some_and(|first| *first == *verb) {
        command.arg(format!("-chdir={}", folder.display())).envs(variables);
    }
    let status = command.args(arguments).env_remove(RELAY).status();
    let status = status.with_context(|| format!("cannot start {}", cli.display()))?;
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, Into::into))
}
