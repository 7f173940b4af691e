//! Making a plan and reading it back.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tempfile::TempDir;

use super::{Cli, Diagnostic, Product, interrupt, option_name, progress};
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
    /// What a CLI that failed wrote outside its JSON log.
    pub stderr: String,
    /// Whether the log announced a replacement.
    pub replaces: bool,
    /// Missing if the CLI or the backend saved none, or cannot show it.
    pub plan: Option<Plan>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Message {
    Diagnostic { diagnostic: Box<Diagnostic> },
    PlannedChange { change: Announcement },
    RefreshComplete,
    ApplyComplete,
}

#[derive(Deserialize)]
struct Announcement {
    action: String,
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
    pub fn plan(&self, options: &[String], file: &PlanFile) -> Result<Planned> {
        let path = file.path();
        _ = std::fs::remove_file(&path);
        let mut planned = self.run_plan(options, Some(&path))?;
        if planned.errors.iter().any(|error| error.summary.starts_with("Saving a generated plan")) {
            return self.run_plan(options, None);
        }
        if path.exists() {
            planned.plan = self.show(&path, options)?.ok();
        }
        Ok(planned)
    }

    /// Reads a saved plan, or what `show -json` printed for one.
    pub fn read_plan(&self, path: &Path, options: &[String]) -> Result<Plan> {
        let failure = || format!("cannot read the plan {}", path.display());
        let bytes = std::fs::read(path).with_context(failure)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        Plan::parse(json).or_else(|_| self.show(path, options)?).with_context(failure)
    }

    fn run_plan(&self, options: &[String], out: Option<&Path>) -> Result<Planned> {
        let mut command = self.command("plan");
        command.args(["-json", "-input=false", "-no-color"]).args(options);
        if let Some(path) = out {
            command.arg("-out").arg(path);
        }
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        progress::while_planning(|objects| {
            interrupt::run(&mut command, |child| read_log(child, objects))
        })
    }

    /// The outer error ends the run. The inner one says that this plan cannot be shown.
    fn show(&self, path: &Path, plan_options: &[String]) -> Result<Result<Plan>> {
        let mut command = self.command("show");
        command.args(["-json", "-no-color"]).env_remove("TF_CLI_ARGS");
        // OpenTofu needs variables to find modules and to decrypt the plan.
        if self.product == Product::OpenTofu && self.version >= (1, 8) {
            command.args(variable_options(plan_options));
        }
        command.arg(path).stdout(Stdio::piped()).stderr(Stdio::piped());
        let output = interrupt::run(&mut command, Child::wait_with_output)?;
        let parse = || {
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
            Plan::parse(&output.stdout)
        };
        Ok(parse())
    }
}

fn read_log(mut child: Child, objects: &AtomicUsize) -> io::Result<Planned> {
    let pipes = child.stdout.take().zip(child.stderr.take());
    let (stdout, mut stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    let complaints = thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = stderr.read_to_end(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    });
    let mut planned = Planned::default();
    for line in BufReader::new(stdout).split(b'\n') {
        match serde_json::from_slice(&line?) {
            Ok(Message::Diagnostic { diagnostic }) if diagnostic.severity == "error" => {
                planned.errors.push(*diagnostic);
            }
            Ok(Message::PlannedChange { change }) => planned.replaces |= change.action == "replace",
            Ok(Message::RefreshComplete | Message::ApplyComplete) => {
                objects.fetch_add(1, Ordering::Relaxed);
            }
            Ok(Message::Diagnostic { .. }) | Err(_) => {}
        }
    }
    // With `-detailed-exitcode`, 2 is a success.
    planned.failed = !matches!(child.wait()?.code(), Some(0 | 2)) || !planned.errors.is_empty();
    if planned.failed && planned.errors.is_empty() {
        planned.stderr = complaints.join().unwrap_or_default();
    }
    Ok(planned)
}

fn variable_options(options: &[String]) -> Vec<&String> {
    let mut kept = Vec::new();
    let mut words = options.iter();
    while let Some(word) = words.next() {
        if matches!(option_name(word), Some("var" | "var-file")) {
            kept.push(word);
            if !word.contains('=') {
                kept.extend(words.next());
            }
        }
    }
    kept
}
