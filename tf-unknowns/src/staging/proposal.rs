//! From causes and a plan to the next stage. `explain` prints it, and `plan` and `apply` prove it.

use super::changes::{blocks_of, siblings};
use super::dependencies::Dependencies;
use super::prospect::{Prospect, Wait, leads_to, nearest};
use crate::address::Addresses;
use crate::explain::{Cause, Problem, ProblemKind, Reason};
use crate::plan::{Action, Change, Plan};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StageProposal {
    /// What each problem waits for, in the order of the problems.
    pub waits: Vec<Wait>,
    /// The instances that the plan replaces although a stage may spare them.
    pub needless: Addresses,
    pub causes: Addresses,
    /// The causes that exist and change in every plan, because of `timestamp()` or its kin.
    pub recurring: Addresses,
    /// The causes, and what has to be applied with them. There are none if no stage would help.
    pub targets: Addresses,
    /// Whether a plain apply with `-target` would do. False if that would do harm or would not
    /// help, so that it takes `tf-unknowns apply`.
    pub works_by_hand: bool,
}

/// Proposes the next stage for these problems. `plan` is the one that has them, and can be missing
/// since Terraform 1.3 saves none that failed.
pub fn propose(
    problems: &[Problem],
    plan: Option<&Plan>,
    dependencies: &Dependencies,
) -> StageProposal {
    let address_of = |problem: &Problem| problem.address.object().cloned().unwrap_or_default();
    // A replacement that follows from `timestamp()` is meant, and no stage spares it.
    let is_meant = |it: &Problem| {
        it.kind == ProblemKind::Replacement && it.causes.iter().any(is_replaced_each_time)
    };
    let can_be_spared = |it: &&Problem| {
        it.kind == ProblemKind::Replacement
            && !is_meant(it)
            && matches!(Prospect::of(&it.causes, &Addresses::new()), Prospect::After(_))
    };
    let needless: Addresses = problems.iter().filter(can_be_spared).map(address_of).collect();

    let mut proposal = StageProposal { works_by_hand: true, ..StageProposal::default() };
    for problem in problems {
        let prospect = match is_meant(problem) {
            true => Prospect::After(Addresses::new()),
            false => Prospect::of(&problem.causes, &needless),
        };
        if let Prospect::After(causes) = &prospect {
            proposal.causes.extend(causes.iter().cloned());
            for (cause, _) in nearest(&problem.causes).into_iter().filter(|(it, _)| recurs(it)) {
                let Some(address) = cause.address.object().filter(|it| causes.contains(it)) else {
                    continue;
                };
                proposal.works_by_hand = false;
                proposal
                    .recurring
                    .extend((cause.reason != Reason::Created).then(|| address.clone()));
            }
        }
        proposal.waits.push(Wait { kind: problem.kind, address: address_of(problem), prospect });
    }
    proposal.targets = proposal.causes.clone();
    if let Some(plan) = plan.filter(|_| !proposal.causes.is_empty()) {
        let company = Company { plan, needless: &needless, dependencies };
        proposal.targets = company.targets_for(&proposal.causes);
        proposal.works_by_hand &= company.leaves_nothing_behind(&proposal.targets);
    }
    StageProposal { needless, ..proposal }
}

/// Whether `timestamp()` or its kin is surely behind a cause.
fn recurs(cause: &Cause) -> bool {
    leads_to(cause, &|it| it.reason == Reason::NeverKnown && it.is_exact)
}

/// Whether a cause is `timestamp()` or its kin, or follows from one through replacements alone.
fn is_replaced_each_time(cause: &Cause) -> bool {
    match cause.reason {
        Reason::NeverKnown => true,
        Reason::Replaced => cause.causes.iter().any(is_replaced_each_time),
        Reason::Created
        | Reason::Updated
        | Reason::Destroyed
        | Reason::ReadAtApply
        | Reason::Candidate => false,
    }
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
    pub fn content(&self, targets: &Addresses) -> Vec<&'a Change> {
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

    /// Whether one of `changes` sets off the `replace_triggered_by` of `change`. The CLI says only
    /// that there is a trigger, so the source has to suggest which it is.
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
