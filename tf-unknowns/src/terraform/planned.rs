//! What came of a `plan`.

use std::path::PathBuf;

use anyhow::Result;

use super::diagnostic::Diagnostic;
use super::private_folder::PrivateFolder;
use crate::address::Addresses;
use crate::plan::{Plan, Stored};

#[derive(Default)]
pub struct Planned {
    pub failed: bool,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// What a CLI that failed wrote outside its JSON log.
    pub stderr: String,
    /// Whether the log announced a replacement.
    pub replaces: bool,
    /// Whether it announced a read that waits for the apply.
    pub puts_off_reads: bool,
    /// What each data source read in the last apply, if that was fetched along with the plan.
    pub stored_reads: Option<Vec<Stored>>,
    /// The data sources that this run has read. A plan that fails also lists older results.
    pub reads: Addresses,
    /// The plan's contents. Missing if the CLI or the backend saved none, or cannot show it.
    pub plan: Option<Plan>,
    /// The saved plan, if this run made one.
    pub file: Option<PlanFile>,
    /// The plan as the CLI prints it for people, if that was asked for and the plan passed.
    pub rendering: Option<String>,
}

/// A place for a saved plan, which goes when this is dropped.
pub struct PlanFile(PrivateFolder);

impl Planned {
    /// The outcome of a plan that was saved earlier. It lists no errors, since a saved plan does
    /// not hold them.
    pub fn saved(plan: Plan) -> Self {
        Self { failed: plan.errored, plan: Some(plan), ..Self::default() }
    }

    /// The plan, if it has no error and could be read.
    pub fn passed(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| !self.failed)
    }
}

impl PlanFile {
    pub fn new() -> Result<Self> {
        PrivateFolder::new().map(Self)
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("plan")
    }
}
