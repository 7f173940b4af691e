//! An example that shows `tf-unknowns`, copied to a scratch folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use testbed::cli::Cli;
use testbed::sandbox::Sandbox;
use toolbox::{cargo, files, process};

use crate::repository::COMMAND;

/// An initialised copy. It makes nothing outside its state, so there is nothing to destroy afterwards.
pub struct CommandExample {
    sandbox: Sandbox,
    directory: PathBuf,
    program: PathBuf,
}

impl CommandExample {
    pub fn new(root: &Path, cli: Cli, name: &str) -> Result<Self> {
        let mut built = cargo::programs(&mut cargo::build_programs(root, [COMMAND.to_owned()]))?;
        let program = built.pop().context("the build made no program")?.path;
        let sandbox = Sandbox::new(cli, &[], &[])?;
        let directory = sandbox.path().join(name);
        files::copy_tree(&root.join("examples").join(name), &directory)?;
        println!("Running {name} with {} in {}", sandbox.cli, directory.display());
        process::read(sandbox.command(&directory).arg("init"))?;
        Ok(Self { sandbox, directory, program })
    }

    pub fn cli(&self, verb: &str) -> Command {
        let mut command = self.sandbox.command(&self.directory);
        command.arg(verb);
        command
    }

    pub fn ours(&self, verb: &str) -> Command {
        let mut command = self.sandbox.command_of(&self.program, &self.directory);
        command.args([verb, "--cli"]).arg(&self.sandbox.cli.path);
        command
    }
}
