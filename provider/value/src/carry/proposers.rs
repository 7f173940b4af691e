//! What the `value_unknown_proposer`s of one provider configuration have done in this run.
//!
//! A known `proposed_unknown` means apply, unless it is wired wrongly. The CLI applies a proposer
//! before it plans the proposer's users again, so a run in which none was applied is no apply.

use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub struct Proposers {
    any_planned: AtomicBool,
    any_applied: AtomicBool,
}

impl Proposers {
    pub fn note_planned(&self) {
        self.any_planned.store(true, Ordering::SeqCst);
    }

    pub fn note_applied(&self) {
        self.any_applied.store(true, Ordering::SeqCst);
    }

    pub fn any_planned(&self) -> bool {
        self.any_planned.load(Ordering::SeqCst)
    }

    pub fn any_applied(&self) -> bool {
        self.any_applied.load(Ordering::SeqCst)
    }
}
