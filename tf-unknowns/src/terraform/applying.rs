//! Applying a saved plan.

use std::fs::{self, File};
use std::io::{self, Write};

use anyhow::Result;

use super::cli::Cli;
use super::interrupt;
use super::options::Options;
use super::planned::PlanFile;
use super::private_folder::PrivateFolder;

impl Cli {
    /// Applies a saved plan, and returns the CLI's errors if it failed. They are printed too.
    ///
    /// The CLI writes to our output and to a file, and to no pipe, so that it can finish if we are
    /// killed.
    pub fn apply(&self, file: &PlanFile, options: &Options) -> Result<Option<String>> {
        let options = options.keeping_variables(self.takes_variables_at_apply());
        let folder = PrivateFolder::new()?;
        let log = folder.path().join("errors");
        let mut command = self.command("apply", &options, None)?;
        command.arg("-input=false").arg(file.path()).stderr(File::create(&log)?);
        let status = interrupt::run(&mut command, |mut child| child.wait());
        let errors = fs::read(&log)?;
        _ = io::stderr().write_all(&errors);
        Ok((!status?.success()).then(|| String::from_utf8_lossy(&errors).into_owned()))
    }
}
