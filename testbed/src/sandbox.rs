//! A CLI that sees our providers through a mirror in a scratch folder, and nothing of the user's.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::cargo::Binary;
use crate::cli::Cli;
use crate::{files, process};

pub struct Sandbox {
    pub cli: Cli,
    folder: TempDir,
    has_other_mirrors: bool,
}

impl Sandbox {
    /// The mirror holds the binaries, and `other_mirrors` are searched too.
    pub fn new(cli: Cli, binaries: &[Binary], other_mirrors: &[PathBuf]) -> Result<Self> {
        let has_other_mirrors = !other_mirrors.is_empty();
        let sandbox = Self { cli, folder: tempfile::tempdir()?, has_other_mirrors };
        for binary in binaries {
            process::read(
                Command::new(&binary.path).args(["install", "--dir"]).arg(sandbox.mirror()),
            )?;
        }
        let mirrors = [&[sandbox.mirror()], other_mirrors].concat();
        files::write(&sandbox.configuration(), cli_configuration(&mirrors))?;
        Ok(sandbox)
    }

    /// Removed with the sandbox, so it is the place for working directories too.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Leaves the folder on disk, for the user to remove.
    pub fn keep(self) {
        _ = self.folder.keep();
    }

    /// The CLI configuration, which names the mirrors.
    pub fn configuration(&self) -> PathBuf {
        self.path().join("cli.tfrc")
    }

    pub fn mirror(&self) -> PathBuf {
        self.path().join("mirror")
    }

    pub fn has_other_mirrors(&self) -> bool {
        self.has_other_mirrors
    }

    pub fn command(&self, directory: &Path) -> Command {
        self.command_of(&self.cli.path, directory)
    }

    /// Another program, in the environment that the CLI gets.
    pub fn command_of(&self, program: &Path, directory: &Path) -> Command {
        let mut command = Command::new(program);
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("TF_") && !text.starts_with("TF_LOG") {
                command.env_remove(name);
            }
        }
        command
            .env_remove("VALUE_PLAN_RECORD_DIR")
            .env_remove("LD_LIBRARY_PATH")
            .env("HOME", self.path());
        command.env("TF_CLI_CONFIG_FILE", self.configuration());
        command.envs([("CHECKPOINT_DISABLE", "1"), ("TF_IN_AUTOMATION", "1"), ("TF_INPUT", "0")]);
        command.current_dir(directory);
        command
    }
}

/// A CLI configuration that installs providers from these folders and from nowhere else.
pub fn cli_configuration(mirrors: &[PathBuf]) -> String {
    let mut text = String::from("provider_installation {\n");
    for mirror in mirrors {
        let quoted = serde_json::Value::from(mirror.to_string_lossy());
        text += &format!("  filesystem_mirror {{\n    path = {quoted}\n  }}\n");
    }
    text + "}\n"
}
