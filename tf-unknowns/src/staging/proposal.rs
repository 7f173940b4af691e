//! From causes and a plan to the next stage. `explain` prints it, and `plan` and `apply` prove it.

use super::dependencies::Dependencies;
use super::prospect::{Prospect, leads_to};
use crate::address::{Address, Addresses};
use crate::explain::{Cause, Problem, ProblemKind, Reason};
use crate::plan::{Action, Change, Plan};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proposal {
    /// One for each problem.
    pub prospects: Vec<Prospect>,
    /// The instances that the plan replaces although a stage may spare them.
    pub needless: Addresses,
    pub causes: Addresses,
    /// The causes, and what has to be applied with them. There are none if no stage would help.
    pub targets: Addresses,
    /// False if `-target` alone would do harm or would not help, so that it takes `tf-unknowns apply`.
    pub works_by_hand: bool,
}

/// The plan is the one that has these problems. Terraform 1.3 saves none that failed.
pub fn propose(problems: &[Problem], plan: Option<&Plan>, dependencies: &Dependencies) -> Proposal {
    // A replacement that comes from `timestamp()` is meant, and no stage spares it.
    let can_be_spared = |problem: &&Problem| {
        problem.kind == ProblemKind::Replacement
            && matches!(Prospect::of(&problem.causes, &Addresses::new()), Prospect::After(_))
            && !only_recurs(&problem.causes)
    };
    let spared = problems.iter().filter(can_be_spared);
    let needless: Addresses = spared.filter_map(|it| it.address.object().cloned()).collect();
    let prospect = |problem: &Problem| match problem.kind {
        ProblemKind::Replacement if only_recurs(&problem.causes) => {
            Prospect::After(Addresses::new())
        }
        _ => Prospect::of(&problem.causes, &needless),
    };
    let prospects: Vec<_> = problems.iter().map(prospect).collect();
    let mut causes = Addresses::new();
    for prospect in &prospects {
        if let Prospect::After(its_causes) = prospect {
            causes.extend(its_causes.iter().cloned());
        }
    }
    let is_function = |cause: &Cause| cause.reason == Reason::NeverKnown && cause.is_exact;
    let staged = problems
        .iter()
        .zip(&prospects)
        .filter(|(_, prospect)| matches!(prospect, Prospect::After(causes) if !causes.is_empty()));
    let recurs = staged.flat_map(|(it, _)| &it.causes).any(|cause| leads_to(cause, &is_function));
    let (targets, is_alone) = match plan.filter(|_| !causes.is_empty()) {
        Some(plan) => {
            let company = Company { plan, needless: &needless, dependencies };
            let targets = company.targets_for(&causes);
            let is_alone = company.leaves_nothing_behind(&targets);
            (targets, is_alone)
        }
        None => (causes.clone(), true),
    };
    Proposal { prospects, causes, targets, works_by_hand: is_alone && !recurs, needless }
}

/// Whether a value changes in every apply, as one does that follows from `timestamp()` through
/// replacements alone.
fn only_recurs(causes: &[Cause]) -> bool {
    causes.iter().any(|cause| match cause.reason {
        Reason::NeverKnown => true,
        Reason::Replaced => only_recurs(&cause.causes),
        Reason::Created
        | Reason::Updated
        | Reason::Destroyed
        | Reason::ReadAtApply
        | Reason::Candidate => false,
    })
}

/// Works out what of a plan has to go into a stage with its causes.
pub struct Company<'a> {
    pub plan: &'a Plan,
    pub needless: &'a Addresses,
    pub dependencies: &'a Dependencies<'a>,
}

impl<'a> Company<'a> {
    pub fn targets_for(&self, causes: &Addresses) -> Addresses {
        let mut targets = causes.clone();
        // The CLI makes no targeted plan that leaves out either end of a pending move.
        for change in &self.plan.changes {
            if let Some(previous) = &change.previous_address {
                targets.extend([previous.clone(), change.address.clone()]);
            }
        }
        loop {
            if blocks_of(&targets).len() > 1 {
                targets.extend(siblings(&targets, self.plan));
            }
            let followers = self.followers(&self.content(&targets));
            if followers.is_subset(&targets) {
                return targets;
            }
            targets.extend(followers);
        }
    }

    /// What a plain apply would do in step with these changes: change what uses an object that they
    /// destroy, and replace what they trigger.
    pub fn followers(&self, changes: &[&Change]) -> Addresses {
        let inside: Addresses = changes.iter().map(|change| change.address.clone()).collect();
        let destroyed = blocks_of(changes.iter().filter(|it| it.deletes()).map(|it| &it.address));
        let needless = blocks_of(self.needless);
        let follows = |change: &&Change| {
            let Some(object) = self.plan.stored_at(&change.address) else { return false };
            let is_triggered = self.is_triggered_by(change, changes);
            if destroyed.is_empty() && !is_triggered {
                return false;
            }
            let upstream = self.dependencies.of_stored(object);
            let is_free =
                !self.needless.contains(&change.address) && upstream.is_disjoint(&needless);
            let can_go = is_triggered && !self.has_unplanned_dependents(&[change]);
            is_free && (can_go || !upstream.is_disjoint(&destroyed))
        };
        let outside =
            self.plan.changes.iter().filter(|it| it.alters() && !inside.contains(&it.address));
        outside.filter(follows).map(|change| change.address.clone()).collect()
    }

    /// Whether nothing outside the stage can depend on what it destroys, or is triggered by it.
    fn leaves_nothing_behind(&self, targets: &Addresses) -> bool {
        let content = self.content(targets);
        let destroyed: Vec<_> = content.iter().copied().filter(|it| it.deletes()).collect();
        let blocks = blocks_of(destroyed.iter().map(|change| &change.address));
        let is_left_behind = |change: &Change| {
            let uses_destroyed =
                || !self.dependencies.upstream([&change.address]).is_disjoint(&blocks);
            (self.needless.contains(&change.address) && !blocks.is_empty() && uses_destroyed())
                || (!targets.contains(&change.address) && self.is_triggered_by(change, &content))
        };
        !self.has_unplanned_dependents(&destroyed) && !self.plan.changes.iter().any(is_left_behind)
    }

    /// The changes to existing objects that a plan of these targets will have.
    fn content(&self, targets: &Addresses) -> Vec<&'a Change> {
        let existing =
            self.plan.changes.iter().filter(|it| it.alters() && it.action() != Action::Create);
        let existing: Vec<_> = existing.collect();
        if existing.is_empty() {
            return existing;
        }
        let upstream = &self.dependencies.upstream(targets) - &blocks_of(targets);
        let is_inside =
            |it: &&Change| targets.contains(&it.address) || upstream.contains(&it.address.block());
        existing.into_iter().filter(is_inside).collect()
    }

    /// The CLI says that there is a trigger, and the source proposes which it is.
    fn is_triggered_by(&self, change: &Change, changes: &[&Change]) -> bool {
        let is_named = |trigger: &&Change| {
            trigger.address.module() == change.address.module()
                && self.dependencies.direct(&change.address).contains(&trigger.address.block())
        };
        change.has_reason("replace_by_triggers")
            && !self.needless.contains(&change.address)
            && changes.iter().any(is_named)
    }

    fn has_unplanned_dependents(&self, changes: &[&Change]) -> bool {
        let blocks = blocks_of(changes.iter().map(|change| &change.address));
        let mut unplanned = (self.plan.stored.iter())
            .filter(|object| object.is_managed() && self.plan.change(&object.address).is_none());
        !blocks.is_empty()
            && unplanned.any(|it| !self.dependencies.of_stored(it).is_disjoint(&blocks))
    }
}

/// The other instances of these instances' blocks, but those that only go away.
///
/// A target that names one instance hides them from the whole plan, so that another target would be
/// built on a part of a collection.
pub fn siblings(instances: &Addresses, plan: &Plan) -> Addresses {
    let blocks = blocks_of(instances);
    let staying = plan.changes.iter().filter(|change| change.action() != Action::Destroy);
    let addresses = staying.map(|change| &change.address);
    addresses.filter(|address| blocks.contains(&address.block())).cloned().collect()
}

pub fn blocks_of<'a>(addresses: impl IntoIterator<Item = &'a Address>) -> Addresses {
    addresses.into_iter().map(Address::block).collect()
}
