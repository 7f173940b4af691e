//! What the planner finds: a stage to apply, or a reason to stop.

use super::proof::Danger;
use super::prospect::Wait;
use super::stop::Stop;
use crate::address::Addresses;
use crate::plan::Plan;
use crate::terraform::{Diagnostic, PlanFile, Planned};

pub enum Next {
    Stage(Box<Stage>),
    /// The reason to stop, and the plan that led to it if that has something to explain.
    Stop(Stop, Option<Box<Planned>>),
}

/// A saved plan that is fit to be applied.
pub struct Stage {
    pub extent: Extent,
    pub file: PlanFile,
    pub plan: Plan,
    /// The plan as the CLI prints it.
    pub rendering: String,
    /// For a retirement, the printed plan of the stage that it makes way for.
    pub prepares: Option<String>,
    pub warnings: Vec<Diagnostic>,
    /// Why a replacement in it may be needless although none was found to be.
    pub doubts: Vec<String>,
    /// The plan of the whole that it goes in front of, if that plan was made and failed.
    pub blocked: Option<Planned>,
    /// What is in the way of that plan.
    pub waits: Vec<Wait>,
    /// What `--allow-destroy` has let through.
    pub dangers: Vec<Danger>,
    /// Instances outside it whose `replace_triggered_by` it sets off. A later plan replaces them.
    pub owed: Addresses,
    /// Instances that would change again although this run has applied them, and are left alone.
    pub held: Addresses,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extent {
    /// All that the user's options select.
    Whole,
    Targets(Addresses),
    /// Only the destruction of these instances, which a later stage's replacement would take away.
    Retirement(Addresses),
    /// A refresh, which records the pending moves and changes no object.
    Moves,
}

impl Stage {
    /// Makes a stage of a plan, or gives the plan back if it failed or cannot be read.
    pub fn new(extent: Extent, planned: Planned) -> Result<Self, Box<Planned>> {
        match planned {
            Planned {
                failed: false,
                plan: Some(plan),
                file: Some(file),
                rendering: Some(rendering),
                warnings,
                ..
            } => Ok(Self {
                extent,
                file,
                plan,
                rendering,
                warnings,
                prepares: None,
                doubts: Vec::new(),
                blocked: None,
                waits: Vec::new(),
                dangers: Vec::new(),
                owed: Addresses::new(),
                held: Addresses::new(),
            }),
            unfit => Err(Box::new(unfit)),
        }
    }
}
