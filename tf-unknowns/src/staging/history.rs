//! What this run has applied.

use std::collections::BTreeSet;

use super::{Addresses, Extent, Stop, last_known};
use crate::plan::{Action, Plan};

pub const MAX_STAGES: usize = 32;

#[derive(Default)]
pub struct History {
    pub applied: Vec<Applied>,
    /// A stage whose apply has started and has not succeeded.
    pub begun: Option<Extent>,
    /// The `-replace` options that are done with.
    pub replaced: Addresses,
    /// The replacements that a stage has set off and left to a later one.
    pub owed: Addresses,
    /// What was created or replaced from real values, and so should now stay.
    made: Addresses,
}

pub struct Applied {
    pub extent: Extent,
    changes: BTreeSet<(String, Action)>,
}

impl History {
    pub fn record(&mut self, extent: &Extent, plan: &Plan) {
        self.begun = None;
        self.applied.push(Applied { extent: extent.clone(), changes: changes(plan) });
        if last_known::memories(plan).is_empty() {
            self.made.extend(made_by(plan));
        }
    }

    pub fn limit(&self) -> Option<Stop> {
        (self.applied.len() >= MAX_STAGES).then_some(Stop::TooManyStages)
    }

    /// Whether an earlier stage of this kind made the very same changes.
    pub fn repeats(&self, plan: &Plan, is_whole: bool) -> bool {
        let changes = changes(plan);
        let is_same =
            |it: &Applied| (it.extent == Extent::Whole) == is_whole && it.changes == changes;
        self.applied.iter().any(is_same)
    }

    /// What the plan replaces although this run has only just made it.
    pub fn remade(&self, plan: &Plan) -> Addresses {
        &with_action(plan, &[Action::Replace]) & &self.made
    }
}

pub fn made_by(plan: &Plan) -> Addresses {
    with_action(plan, &[Action::Create, Action::Replace])
}

pub fn with_action(plan: &Plan, actions: &[Action]) -> Addresses {
    let changes = plan.changes.iter().filter(|change| actions.contains(&change.action()));
    changes.map(|change| change.address.clone()).collect()
}

fn changes(plan: &Plan) -> BTreeSet<(String, Action)> {
    let changes = plan.changes.iter().filter(|change| change.alters());
    changes.map(|change| (change.address.clone(), change.action())).collect()
}
