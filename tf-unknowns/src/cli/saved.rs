//! Showing and applying a saved plan, and reading the state.

use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};

use super::options::variable_options;
use super::{Cli, PlanFile, Product, interrupt, option_name};
use crate::plan::{self, Stored};

impl Cli {
    /// Prints a plan as the CLI would have when it made it.
    pub fn show(&self, file: &PlanFile, options: &[String]) -> Result<()> {
        let is_for_show =
            |word: &&String| matches!(option_name(word), Some("no-color" | "show-sensitive"));
        let mut command = self.show_command(options);
        command.args(options.iter().filter(is_for_show)).arg(file.path());
        let status = interrupt::run(&mut command, |mut child| child.wait())?;
        ensure!(status.success(), "the plan could not be shown");
        Ok(())
    }

    /// The CLI writes straight to our output, so that it can finish if we are killed.
    pub fn apply(&self, file: &PlanFile, options: &[String]) -> Result<()> {
        let mut command = self.command("apply");
        command.arg("-input=false").args(options).arg(file.path());
        let status = interrupt::run(&mut command, |mut child| child.wait())?;
        ensure!(status.success(), "the apply failed");
        Ok(())
    }

    /// What the backend holds, or else this file.
    pub fn state(&self, file: Option<&Path>, options: &[String]) -> Result<Vec<Stored>> {
        let shown = self.show_json(file, options)?;
        shown.and_then(|json| plan::parse_state(&json)).context("cannot read the state")
    }

    /// The outer error ends the run. The inner one says that this file cannot be shown.
    pub(super) fn show_json(
        &self,
        file: Option<&Path>,
        options: &[String],
    ) -> Result<Result<Vec<u8>>> {
        let mut command = self.show_command(options);
        command.args(["-json", "-no-color"]).args(file);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let output = interrupt::run(&mut command, Child::wait_with_output)?;
        Ok(match output.status.success() {
            true => Ok(output.stdout),
            false => Err(anyhow!("{}", String::from_utf8_lossy(&output.stderr).trim())),
        })
    }

    fn show_command(&self, options: &[String]) -> Command {
        let mut command = self.command("show");
        // OpenTofu needs variables to find modules and to decrypt the plan.
        if self.product == Product::OpenTofu && self.version >= (1, 8) {
            command.args(variable_options(options));
        }
        command
    }
}
