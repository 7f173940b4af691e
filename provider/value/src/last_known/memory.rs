//! Step 2: plans the memory. It runs at plan and again at apply, where it also learns the value.

use provider_runtime::{Attr, Diagnostic, Value};

use super::decision::{Decision, Reserve, Sight};
use super::records::{AtApply, Facts, Snapshot};
use super::{Marked, explain, per_entry};

pub struct Run<'a> {
    pub value: &'a Value,
    pub facts: &'a Facts,
    pub pinned: &'a Attr<Snapshot>,
    /// What earlier applies learned.
    pub remembered: Option<&'a Marked>,
}

/// What the resource holds, in a plan or in state.
#[derive(Clone, Debug)]
pub struct Memory {
    /// What its last change built on.
    pub decision: Decision,
    /// The stand-in of that change. `None` if it handed on `value` or `initial` unchanged.
    pub stand_in: Option<Marked>,
    /// The last usable value. It is unknown in a plan that changes the memory.
    pub remembered: Attr<Marked>,
    /// Whether what that change built lags behind the value.
    pub is_behind: Attr<bool>,
}

impl Run<'_> {
    /// Whether the memory already holds the value, so that the run has nothing to learn. Apply has
    /// to agree with its plan on this, since the CLI plans again even for an update that changes
    /// only what is marked as sensitive.
    pub fn is_settled(&self) -> bool {
        let Some(remembered) = self.remembered else { return false };
        let from_plan = Snapshot::seen_at_plan(self.pinned);
        self.sight() == Sight::Usable
            && remembered.value == *self.value
            && from_plan.is_none_or(|snapshot| snapshot.secrets == remembered.secrets)
    }

    pub fn plan(&self) -> Memory {
        let reserve = match self.remembered {
            Some(_) => Reserve::Memory,
            None => Reserve::while_nothing_is_remembered(self.facts),
        };
        let decision = Decision::of(self.sight(), reserve);
        let mut memory = Memory {
            decision,
            stand_in: self.stand_in(decision),
            remembered: Attr::unknown(),
            is_behind: Attr::unknown(),
        };
        if let Some(at_apply) = self.facts.at_apply.known() {
            self.learn(at_apply, &mut memory);
        } else if decision == Decision::UseValue {
            memory.is_behind = Attr::Known(false);
        }
        memory
    }

    pub fn warning(&self, planned: &Memory) -> Option<Diagnostic> {
        match (&planned.is_behind, self.sight()) {
            (Attr::Known(true), _) => Some(explain::another_apply_warning()),
            // The module's own warning is a data source, which the depends_on puts off too.
            (Attr::Unknown(_), Sight::Tolerated { .. }) => {
                explain::stand_in_warning(planned.decision, explain::PUT_OFF)
            }
            _ => None,
        }
    }

    fn sight(&self) -> Sight {
        Sight::of(self.facts, self.pinned)
    }

    fn stand_in(&self, decision: Decision) -> Option<Marked> {
        let from_plan = Snapshot::seen_at_plan(self.pinned);
        let known_entries = from_plan.and_then(|snapshot| snapshot.known_entries.known());
        match decision {
            Decision::UseMemory => {
                let remembered = self.remembered?;
                let merged = known_entries.and_then(|known| per_entry::merge(known, remembered));
                merged.or_else(|| Some(remembered.clone()))
            }
            Decision::UseInitial => known_entries?.over_initial.known().cloned(),
            Decision::UseValue | Decision::RefuseNoStandIn | Decision::RefusePutOff => None,
        }
    }

    fn learn(&self, at_apply: &AtApply, memory: &mut Memory) {
        let seen = Marked { value: self.value.clone(), secrets: at_apply.secrets.clone() };
        let has_built_on_value = match &memory.stand_in {
            Some(stand_in) => *stand_in == seen,
            None => memory.decision == Decision::UseValue || at_apply.equals_initial,
        };
        let is_usable = self.facts.is_usable == Attr::Known(true);
        let remembered = if is_usable { Some(seen) } else { self.remembered.cloned() };

        // A value that is waited for has yet to be learned, even if it equals `initial`.
        memory.is_behind = Attr::Known(!has_built_on_value || remembered.is_none());
        memory.remembered = remembered.into();
    }
}
