//! The CLI's own layout of a file.

use std::fs;
use std::process::{Child, Stdio};

use anyhow::{Result, ensure};

use super::cli::Cli;
use super::interrupt;
use super::options::Options;
use super::private_folder::PrivateFolder;

impl Cli {
    /// Each text as `fmt` lays it out, from one run for all.
    pub fn formatted(&self, texts: &[String]) -> Result<Vec<String>> {
        let folder = PrivateFolder::new()?;
        let path = |number: usize| folder.path().join(format!("{number}.tf"));
        texts.iter().enumerate().try_for_each(|(number, text)| fs::write(path(number), text))?;
        let mut command = self.command("fmt", &Options::NONE, None)?;
        command.arg(folder.path()).stdout(Stdio::null()).stderr(Stdio::piped());
        let output = interrupt::run(&mut command, Child::wait_with_output)?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "cannot lay out the edited files\n{}", complaint.trim());
        (0..texts.len()).map(|number| Ok(fs::read_to_string(path(number))?)).collect()
    }
}
