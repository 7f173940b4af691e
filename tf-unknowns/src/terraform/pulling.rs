//! Reading the state file itself, which unlike `show` starts no provider.

use std::fs;
use std::process::{Child, Stdio};

use anyhow::{Context, Result, ensure};

use super::cli::Cli;
use super::interrupt;
use super::options::Options;
use crate::plan::{Stored, reads_in_state_file};

impl Cli {
    /// What each data source read in the last apply.
    pub fn stored_reads(&self, options: &Options) -> Result<Vec<Stored>> {
        let json = match options.last("state").and_then(|setting| setting.value.as_deref()) {
            Some(file) => fs::read(self.folder().join(file)).map_err(Into::into),
            None => self.pull(options),
        };
        json.and_then(|json| reads_in_state_file(&json)).context("cannot read the state")
    }

    fn pull(&self, options: &Options) -> Result<Vec<u8>> {
        let variables = options.variables().keeping_variables(self.takes_variables_at_show());
        let mut command = self.command("state", &Options::NONE, None)?;
        variables.pass_to(command.arg("pull"), "state_pull");
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let output = interrupt::run(&mut command, Child::wait_with_output)?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(output.stdout)
    }
}
