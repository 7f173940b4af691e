//! What this run has applied.

use super::changes::with_action;
use std::collections::BTreeSet;

use super::last_known;
use super::stage::{Extent, Stage};
use crate::address::{Address, Addresses};
use crate::plan::{Action, Plan};

#[derive(Default)]
pub struct History {
    pub applied: Vec<Applied>,
    /// A stage whose apply has started and has not succeeded.
    pub begun: Option<Extent>,
    /// The instances named by `-replace` that this run has dealt with.
    pub replaced: Addresses,
    /// The replacements that a stage has set off and left to a later one.
    pub owed: Addresses,
    /// What was created, updated or replaced from real values, and so should now stay as it is.
    pub settled: Addresses,
}

pub struct Applied {
    pub extent: Extent,
    changes: BTreeSet<(Address, Action)>,
}

impl History {
    pub fn record(&mut self, Stage { extent, plan, .. }: &Stage) {
        self.begun = None;
        self.applied.push(Applied { extent: extent.clone(), changes: changes(plan) });
        if last_known::memories(plan).is_empty() {
            self.settled
                .extend(with_action(plan, &[Action::Create, Action::Update, Action::Replace]));
        }
    }

    /// Whether an earlier stage of this kind made the very same changes.
    pub fn repeats(&self, plan: &Plan, is_whole: bool) -> bool {
        let changes = changes(plan);
        let is_same =
            |it: &Applied| (it.extent == Extent::Whole) == is_whole && it.changes == changes;
        self.applied.iter().any(is_same)
    }
}

fn changes(plan: &Plan) -> BTreeSet<(Address, Action)> {
    let changes = plan.changes.iter().filter(|change| change.alters());
    changes.map(|change| (change.address.clone(), change.action())).collect()
}
