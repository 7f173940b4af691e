//! Making a plan and reading it back.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;
use std::{panic, thread};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::log::{self, Activity};
use super::{Cli, Diagnostic, command, interrupt, locate, options_from_environment, progress};
use crate::plan::Plan;

/// A place for a plan, which holds secrets. Only the user can enter it, and it goes when dropped.
pub struct PlanFile {
    folder: TempDir,
}

/// What came of a `plan`.
#[derive(Default)]
pub struct Planned {
    pub failed: bool,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// What a CLI that failed wrote outside its JSON log.
    pub stderr: String,
    /// Whether the log announced a replacement.
    pub replaces: bool,
    /// Missing if the CLI or the backend saved none, or cannot show it.
    pub plan: Option<Plan>,
}

impl Planned {
    /// A saved plan does not hold its errors.
    pub fn saved(plan: Plan) -> Self {
        Self { failed: plan.errored, plan: Some(plan), ..Self::default() }
    }
}

impl PlanFile {
    pub fn new() -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("tf-unknowns-").tempdir();
        let folder = folder.context("cannot make a temporary folder for the plan")?;
        interrupt::remove_on_interrupt(folder.path());
        Ok(Self { folder })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("plan")
    }
}

impl Cli {
    /// Plans in the current folder. A plan that fails is saved too, up to the failure.
    ///
    /// The CLI is asked for its version meanwhile, which takes a twentieth of a quick plan's time.
    pub fn find_and_plan(
        path: Option<&Path>,
        options: &[String],
        file: &PlanFile,
    ) -> Result<(Self, Planned)> {
        let program = locate(path)?;
        let options = [&options_from_environment(), options].concat();
        let (cli, planned) = thread::scope(|scope| {
            let cli = scope.spawn(|| Self::at(&program));
            let planned =
                run_quietly(plan_command(&program, &options).arg("-out").arg(file.path()));
            (cli.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), planned)
        });
        let (cli, planned) = (cli?, planned?);
        let planned = match planned.errors.iter().any(Diagnostic::refuses_to_save) {
            true => run_quietly(&mut plan_command(&program, &options))?,
            false => cli.with_saved_plan(planned, file, &options)?,
        };
        Ok((cli, planned))
    }

    /// Plans with no option but these, and prints each object as the CLI reads it.
    pub fn plan_aloud(&self, options: &[String], file: &PlanFile) -> Result<Planned> {
        _ = std::fs::remove_file(file.path());
        let planned = run_aloud(plan_command(&self.path, options).arg("-out").arg(file.path()))?;
        self.with_saved_plan(planned, file, options)
    }

    /// Reads a saved plan, or what `show -json` printed for one.
    pub fn read_plan(&self, path: &Path, options: &[String]) -> Result<Plan> {
        let failure = || format!("cannot read the plan {}", path.display());
        let bytes = std::fs::read(path).with_context(failure)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let shown = |_| Plan::parse(&self.show_json(Some(path), options)??);
        Plan::parse(json).or_else(shown).with_context(failure)
    }

    fn with_saved_plan(
        &self,
        mut planned: Planned,
        file: &PlanFile,
        options: &[String],
    ) -> Result<Planned> {
        if file.path().exists() {
            let shown = self.show_json(Some(&file.path()), options)?;
            planned.plan = shown.and_then(|json| Plan::parse(&json)).ok();
        }
        Ok(planned)
    }
}

fn plan_command(program: &Path, options: &[String]) -> Command {
    let mut command = command(program, "plan");
    command.args(["-json", "-no-color"]).args(options).arg("-input=false");
    command.stdout(Stdio::piped());
    command
}

fn run_quietly(command: &mut Command) -> Result<Planned> {
    progress::while_planning(|objects| {
        let count = |it: Activity| _ = objects.fetch_add(it.is_complete.into(), Ordering::Relaxed);
        interrupt::run(command.stderr(Stdio::piped()), |child| log::read(child, count))
    })
}

fn run_aloud(command: &mut Command) -> Result<Planned> {
    let print = |activity: Activity| {
        if !activity.is_complete {
            _ = writeln!(io::stdout(), "{}", activity.text);
        }
    };
    interrupt::run(command, |child| log::read(child, print))
}
