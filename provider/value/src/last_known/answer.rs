//! Step 3: what the module hands on.
//!
//! If this run changes the memory, the module hands on what the memory decided. A run leaves the
//! memory alone when it has nothing to learn, and under `-refresh-only` and `import`, which plan no
//! resource. The memory is then as an earlier run left it, or not there at all.

use provider_runtime::{Attr, Diagnostic};

use super::decision::{Decision, Reserve, Sight};
use super::memory::Memory;
use super::records::{Facts, Snapshot};
use super::{Marked, explain, per_entry};

pub struct Question<'a> {
    pub facts: &'a Facts,
    pub pinned: &'a Attr<Snapshot>,
    pub memory: Option<&'a Memory>,
}

impl Question<'_> {
    /// What the run builds on, or `None` if that depends on a memory that is not there.
    pub fn decision(&self) -> Option<Decision> {
        let sight = Sight::of(self.facts, self.pinned);
        let without_memory = Decision::of(sight, Reserve::while_nothing_is_remembered(self.facts));
        let Some(memory) = self.memory else {
            return (without_memory == Decision::UseValue).then_some(Decision::UseValue);
        };
        // While the memory is behind, `-refresh-only` keeps to what the instances were built on.
        if sight == Sight::Usable && memory.is_behind != Attr::Known(true) {
            return Some(Decision::UseValue);
        }

        let is_learning = memory.remembered.is_unknown() || self.facts.is_usable == true.into();
        Some(match memory.decision {
            Decision::UseValue if without_memory == Decision::UseValue && is_learning => {
                Decision::UseValue
            }
            // An earlier run had a usable value, or had an `initial` that has been taken out since.
            Decision::UseValue => Decision::UseMemory,
            Decision::UseInitial if !self.facts.has_initial => match memory.remembered {
                Attr::Known(_) => Decision::UseMemory,
                Attr::Null | Attr::Unknown(_) => Decision::RefuseNoStandIn,
            },
            decided => decided,
        })
    }

    /// The stand-in, or `None` where the module hands on `value`, `initial` or nothing.
    pub fn stand_in(&self, decision: Decision) -> Option<&Marked> {
        let memory = self.memory?;
        match decision {
            Decision::UseMemory => memory.stand_in.as_ref().or(memory.remembered.known()),
            Decision::UseInitial => memory.stand_in.as_ref(),
            Decision::UseValue | Decision::RefuseNoStandIn | Decision::RefusePutOff => None,
        }
    }

    /// The warning of a plan that uses a stand-in. `None` if a `depends_on` put the pin off, since
    /// the memory then gives the warning.
    pub fn warning(&self, decision: Decision) -> Option<Diagnostic> {
        let snapshot = Snapshot::seen_at_plan(self.pinned).filter(|it| !it.is_usable)?;
        let mut reason = snapshot.reason.clone();
        if let Some(entries) = snapshot.known_entries.known() {
            let held = match self.stand_in(decision) {
                Some(stand_in) => per_entry::held_back(entries, stand_in),
                None => per_entry::HeldBack::Everything,
            };
            if let Some(sentences) = explain::held_back(&held, &snapshot.secrets) {
                reason = format!("{reason}\n\n{sentences}");
            }
        }
        explain::stand_in_warning(decision, &reason)
    }
}
