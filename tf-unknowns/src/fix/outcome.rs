//! What `fix` has done and what is left, as plain data.

use super::draft::EditedFile;
use super::layer::Subject;
use super::proof::Objection;
use crate::remedy::{Proposal, Remedy};
use crate::terraform::Diagnostic;

pub struct Outcome {
    pub files: Vec<EditedFile>,
    pub made: Vec<Made>,
    pub left: Vec<Left>,
    /// The last plan's errors that are not about an unknown.
    pub errors: Vec<Diagnostic>,
    /// Why there may be problems that are not listed.
    pub doubts: Vec<String>,
}

/// The edits for one problem.
#[derive(Clone)]
pub struct Made {
    pub subject: Subject,
    pub proposal: Proposal,
}

pub struct Left {
    pub subject: Subject,
    /// Each of its remedies, with the reason why `fix` did not take it.
    pub remedies: Vec<(Remedy, Obstacle)>,
}

pub enum Obstacle {
    HasNoEdit,
    /// A person has to finish the edit.
    Incomplete,
    NotAccepted,
    Failed(Objection),
}

impl Outcome {
    /// The exit code: 0 if no problem remains, 2 if some do, and 1 if there may be some that could
    /// not be found.
    pub fn exit_code(&self) -> u8 {
        match (self.left.is_empty(), self.errors.is_empty() && self.doubts.is_empty()) {
            (false, _) => 2,
            (true, true) => 0,
            (true, false) => 1,
        }
    }
}
