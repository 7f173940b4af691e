//! Deciding which trials a stage needs, and running them.

use anyhow::Result;

use super::danger::Danger;
use super::harm::Exposure;
use super::rehearsal::Rehearsal;
use super::triggers;
use crate::address::Addresses;
use crate::plan::{Action, Change, Plan};
use crate::staging::dependencies::Dependencies;
use crate::staging::proposal::StageProposal;
use crate::terraform::{Options, Planned};
use crate::trial::Trial;

/// Proves stages against the plan of the whole, which it holds along with how that was made.
pub struct Prover<'a> {
    pub trial: &'a Trial<'a>,
    pub options: &'a Options,
    pub whole: &'a Planned,
    pub proposal: &'a StageProposal,
    pub dependencies: &'a Dependencies<'a>,
}

/// What a stage means for the objects outside it.
#[derive(Default)]
pub struct Consequences {
    /// Instances that have to be destroyed before the stage.
    pub retired: Addresses,
    pub dangers: Vec<Danger>,
    /// Instances that have to be replaced after it.
    pub owed: Addresses,
    /// Instances of which no trial could tell whether they are owed.
    pub unproven_triggers: Addresses,
}

impl Prover<'_> {
    /// Works out the consequences of a stage with these changes. `state` can be any plan, since
    /// only its stored objects are used.
    pub fn prove(&self, changes: &[&Change], state: &Plan) -> Result<Consequences> {
        let exposure = Exposure::of(
            changes,
            state,
            self.whole.plan.as_ref(),
            self.proposal,
            self.dependencies,
        );
        let rehearsal = match exposure.needs_rehearsal() && self.whole.failed {
            true => {
                Some(Rehearsal::of(self.trial, self.options, self.whole, state, self.dependencies)?)
            }
            false => None,
        };
        let (mut retired, dangers) = exposure.judge(rehearsal.as_ref());
        if let Some(rehearsal) = &rehearsal {
            retired.extend(exposure.triggered_by(&retired, rehearsal));
        }
        let set_off = triggers::set_off(changes, state, self.trial, self.options, self.whole)?;
        Ok(Consequences {
            owed: &set_off.replaced - &retired,
            unproven_triggers: &set_off.unproven - &retired,
            retired,
            dangers,
        })
    }

    /// Writes out `create_before_destroy` for each replacement that creates first in the whole plan
    /// but not in the stage, and says whether there was any. A dependent passes that setting to
    /// what it depends on, but only in a plan that has both.
    pub fn keep_order(&self, stage: &Plan, edits: &mut Trial) -> bool {
        let Some(whole) = &self.whole.plan else { return false };
        let mut is_edited = false;
        for change in stage.changes.iter().filter(|it| it.action() == Action::Replace) {
            let is_reversed = whole.change(&change.address).is_some_and(Change::creates_first);
            if let Some(block) =
                edits.block(&change.address).filter(|_| is_reversed && !change.creates_first())
            {
                edits.override_block(block, "lifecycle {\ncreate_before_destroy = true\n}");
                is_edited = true;
            }
        }
        is_edited
    }
}
