//! Reading a saved plan or the state through `show`.

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};

use anyhow::{Context, Result, anyhow};

use super::cli::{Cli, Elsewhere};
use super::interrupt;
use super::options::Options;
use super::planned::Planned;
use crate::plan::{self, Plan, Stored};

/// What `show` printed, or why it would not. An error around this one ends the run.
type Shown = Result<String>;

impl Cli {
    /// Reads a saved plan, or what `show -json` printed for one.
    pub fn read_plan(&self, path: &Path, options: &Options) -> Result<Plan> {
        let failure = || format!("cannot read the plan {}", path.display());
        let bytes = fs::read(path).with_context(failure)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let shown = |_| {
            let file = std::path::absolute(path)?;
            Plan::parse(self.show_json(Some(&file), options, None)??.as_bytes())
        };
        Plan::parse(json).or_else(shown).with_context(failure)
    }

    /// What the backend holds, or else the file that `-state` names.
    pub fn state(&self, options: &Options) -> Result<Vec<Stored>> {
        let file = options.last("state").and_then(|setting| setting.value.as_deref());
        let shown = self.show_json(file.map(Path::new), options, None)?;
        shown.and_then(|json| plan::parse_state(json.as_bytes())).context("cannot read the state")
    }

    pub(super) fn read_back(
        &self,
        planned: &mut Planned,
        options: &Options,
        elsewhere: Option<&Elsewhere>,
    ) -> Result<()> {
        if let Some(file) = &planned.file {
            let shown = self.show_json(Some(&file.path()), options, elsewhere)?;
            planned.plan = shown.and_then(|json| Plan::parse(json.as_bytes())).ok();
        }
        Ok(())
    }

    /// A plan as the CLI would have printed it when it made it.
    pub(super) fn render(
        &self,
        file: &Path,
        options: &Options,
        elsewhere: Option<&Elsewhere>,
    ) -> Result<Shown> {
        let options = options.only(&["var", "var-file", "no-color", "show-sensitive"]);
        self.show(&options, &[], Some(file), elsewhere)
    }

    fn show_json(
        &self,
        file: Option<&Path>,
        options: &Options,
        elsewhere: Option<&Elsewhere>,
    ) -> Result<Shown> {
        self.show(&options.variables(), &["-json", "-no-color"], file, elsewhere)
    }

    fn show(
        &self,
        options: &Options,
        switches: &[&str],
        file: Option<&Path>,
        elsewhere: Option<&Elsewhere>,
    ) -> Result<Shown> {
        let options = options.keeping_variables(self.takes_variables_at_show());
        let mut command = self.command("show", &options, elsewhere)?;
        command.args(switches).args(file).stdout(Stdio::piped()).stderr(Stdio::piped());
        let output = interrupt::run(&mut command, Child::wait_with_output)?;
        Ok(match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            false => Err(anyhow!("{}", String::from_utf8_lossy(&output.stderr).trim())),
        })
    }
}
