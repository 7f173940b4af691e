//! Whether the plan of some targets is a stage, and if it is not, which targets to try instead.

use super::changes::siblings;
use super::decide::Decision;
use super::history::History;
use super::proposal::{Company, StageProposal};
use super::stop::Stop;
use crate::address::{Address, Addresses};
use crate::plan::{Change, Plan};

/// One attempt at a stage: its causes, and the targets that are tried for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Targeting {
    pub causes: Addresses,
    pub targets: Addresses,
    /// Both ends of the pending moves that the CLI has asked for, and that its plan did not show.
    pub moved: Addresses,
}

/// What came of planning an attempt.
pub enum Reply<'a> {
    /// The CLI wants these targets too.
    LeavesOutMoves(Addresses),
    /// The targeted plan has problems of its own, whose causes come first.
    Waits(&'a StageProposal),
    Failed,
    Passed(&'a Plan),
}

pub enum Ruling<'a> {
    Accept(&'a Plan),
    Retry(Targeting),
    /// The pending moves have to be recorded first. What has moved cannot be planned yet, so no
    /// targeted plan can pass before that.
    MovesFirst,
    Stop(Stop),
}

/// What stays the same between the attempts at one stage.
pub struct Judge<'a> {
    /// What the plan of the whole tells, up to its failure. Missing if there is no such plan, since
    /// Terraform 1.3 saves none that failed.
    pub company: Option<Company<'a>>,
    pub history: &'a History,
    pub user_selects_a_part: bool,
}

impl<'a> Reply<'a> {
    pub fn of(
        moved: Addresses,
        passed: Option<&'a Plan>,
        decision: &Decision,
        proposal: &'a StageProposal,
    ) -> Self {
        match (decision, passed) {
            _ if !moved.is_empty() => Self::LeavesOutMoves(moved),
            (Decision::Stage, _) => Self::Waits(proposal),
            (Decision::Apply, Some(plan)) => Self::Passed(plan),
            (Decision::Apply, None) | (Decision::Stop(_), _) => Self::Failed,
        }
    }
}

impl Targeting {
    pub fn of(proposal: &StageProposal) -> Self {
        Self {
            causes: proposal.causes.clone(),
            targets: proposal.targets.clone(),
            ..Self::default()
        }
    }

    /// An attempt with only the first block's causes. Targets in one block need no siblings.
    pub fn first_block(&self) -> Self {
        let first = self.causes.first().map(Address::block);
        let causes = self.causes.iter().filter(|cause| Some(cause.block()) == first);
        let causes: Addresses = causes.cloned().collect();
        Self { targets: causes.clone(), causes, moved: Addresses::new() }
    }

    fn with(&self, more: &Addresses) -> Self {
        Self { targets: &self.targets | more, ..self.clone() }
    }

    /// A retry with `other`, or the stop `otherwise` if that would plan the same targets again.
    fn or(&self, other: Self, otherwise: Stop) -> Ruling<'static> {
        if other.targets == self.targets { Ruling::Stop(otherwise) } else { Ruling::Retry(other) }
    }
}

impl Judge<'_> {
    pub fn verdict<'p>(&self, attempt: &Targeting, outcome: Reply<'p>) -> Ruling<'p> {
        let failure = Stop::StageFails(attempt.causes.clone());
        match outcome {
            Reply::LeavesOutMoves(moved) => {
                let wider = attempt.with(&(&moved | &self.siblings(&(&attempt.targets | &moved))));
                attempt.or(Targeting { moved: &attempt.moved | &moved, ..wider }, failure)
            }
            Reply::Waits(_) | Reply::Failed if !attempt.moved.is_empty() => Ruling::MovesFirst,
            Reply::Waits(inner) => attempt.or(Targeting::of(inner), failure),
            // An output that names a sibling fails without it.
            Reply::Failed => attempt.or(attempt.with(&self.siblings(&attempt.targets)), failure),
            Reply::Passed(plan) => self.of_plan(attempt, plan),
        }
    }

    fn of_plan<'p>(&self, attempt: &Targeting, plan: &'p Plan) -> Ruling<'p> {
        let changes: Vec<_> = plan.changes.iter().filter(|change| change.alters()).collect();
        let outside = self.outside_the_users_part(&changes);
        if !outside.is_empty() {
            // The CLI plans every instance of what is upstream, unless a target names some.
            return attempt
                .or(attempt.with(&self.siblings(&outside)), Stop::OutsideSelection(outside));
        }
        if changes.is_empty() || self.history.repeats(plan, false) {
            return Ruling::Stop(Stop::NoProgress(attempt.causes.clone()));
        }
        // The CLI can see a dependency that the source did not show.
        let followers = self.company.as_ref().map(|it| it.followers(&changes)).unwrap_or_default();
        if followers.is_subset(&attempt.targets) {
            return Ruling::Accept(plan);
        }
        let wider = attempt.with(&followers);
        Ruling::Retry(wider.with(&self.siblings(&wider.targets)))
    }

    fn outside_the_users_part(&self, changes: &[&Change]) -> Addresses {
        let whole = self.company.as_ref().map(|company| company.plan);
        let is_outside =
            |change: &&&Change| whole.is_none_or(|it| it.change(&change.address).is_none());
        let outside = changes.iter().filter(|_| self.user_selects_a_part).filter(is_outside);
        outside.map(|change| change.address.clone()).collect()
    }

    fn siblings(&self, instances: &Addresses) -> Addresses {
        self.company.as_ref().map(|company| siblings(instances, company.plan)).unwrap_or_default()
    }
}
