//! Whether a plan is fit to be applied, and if a stage is not, what to try in its place.

use super::decide::Decision;
use super::harm::{self, Danger};
use super::history::History;
use super::obstacle::Obstacle;
use super::scope::{self, Scope};
use super::{Addresses, Stop, blocks_of};
use crate::plan::Plan;

/// What stays the same between the attempts at one stage.
pub struct Review<'a> {
    /// The plan of the whole, up to its failure. Terraform 1.3 saves none that failed.
    pub whole: Option<&'a Plan>,
    pub obstacles: &'a [Obstacle],
    pub history: &'a History,
    pub user_selects_a_part: bool,
    pub allows_destroy: bool,
}

/// What came of planning a scope.
pub enum Attempt<'a> {
    /// The CLI wants these targets too.
    LeavesOutMoves(Addresses),
    Failed(Decision),
    Passed(Decision, &'a Plan),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Accept,
    Retry(Scope),
    /// What has moved cannot be planned yet, so no targeted plan can pass before it is recorded.
    MovesFirst,
    Stop(Stop),
}

impl Review<'_> {
    pub fn whole(&self, plan: &Plan) -> Option<Stop> {
        let remade = self.history.remade(plan);
        if !remade.is_empty() && !self.allows_destroy {
            return Some(Stop::ReplacedAgain(remade));
        }
        self.history.repeats(plan, true).then_some(Stop::LastKnownNeverSettles)
    }

    pub fn stage(&self, scope: &Scope, attempt: Attempt) -> Verdict {
        let failure = || Stop::StageFails(scope.causes.clone());
        match attempt {
            Attempt::LeavesOutMoves(moved) => self.retry(
                scope,
                Scope { moved: &scope.moved | &moved, ..scope.clone() },
                failure(),
            ),
            Attempt::Failed(_) if !scope.moved.is_empty() => self.moves_first(scope),
            // The stage has obstacles of its own, which come first.
            Attempt::Failed(Decision::First(causes))
            | Attempt::Passed(Decision::First(causes), _) => {
                let inner = Scope { moved: scope.moved.clone(), ..Scope::of(causes) };
                self.retry(scope, inner, failure())
            }
            // An output that names a sibling fails without it.
            Attempt::Failed(_) => self.retry_with_siblings(scope, failure()),
            Attempt::Passed(Decision::Stop(stop), _) => Verdict::Stop(stop),
            Attempt::Passed(Decision::Apply, plan) => self.plan(scope, plan),
        }
    }

    fn plan(&self, scope: &Scope, plan: &Plan) -> Verdict {
        let outside = self.outside_the_users_part(plan);
        if !outside.is_empty() {
            // The CLI plans every instance of what is upstream, unless a target names some.
            let allowed = self.whole.map(|whole| scope::instances_like(&outside, whole));
            let narrower = scope.with(&allowed.unwrap_or_default());
            return self.retry(scope, narrower, Stop::OutsideSelection(outside));
        }
        let remade = self.history.remade(plan);
        if !remade.is_disjoint(&scope.causes) {
            return Verdict::Stop(Stop::CauseReplacedAgain(&remade & &scope.causes));
        }
        if !remade.is_empty() && !self.allows_destroy {
            return Verdict::Stop(Stop::ReplacedAgain(remade));
        }
        if !plan.changes.iter().any(|change| change.alters()) || self.history.repeats(plan, false) {
            return Verdict::Stop(Stop::NoProgress(scope.causes.clone()));
        }
        let dangers = harm::dangers(plan, self.whole, self.obstacles);
        if dangers.is_empty() || self.allows_destroy {
            return Verdict::Accept;
        }
        self.avoid(scope, dangers)
    }

    fn avoid(&self, scope: &Scope, dangers: Vec<Danger>) -> Verdict {
        let siblings = &scope.targets(self.whole) - &scope.causes;
        let is_for_siblings = dangers.iter().all(|danger| siblings.contains(&danger.destroyed));
        if is_for_siblings && scope.moved.is_empty() && blocks_of(&scope.causes).len() > 1 {
            return Verdict::Retry(scope.first_block());
        }
        let dependents = blocks_of(dangers.iter().flat_map(|danger| &danger.dependents));
        match dependents.is_subset(&blocks_of(&scope.causes)) {
            true => self.retry_with_siblings(scope, Stop::Harm(dangers)),
            false => Verdict::Stop(Stop::Harm(dangers)),
        }
    }

    /// Unless the stage after the moves would be refused anyway.
    fn moves_first(&self, scope: &Scope) -> Verdict {
        let mut dangers =
            self.whole.map(|whole| harm::dangers(whole, None, self.obstacles)).unwrap_or_default();
        dangers.retain(|danger| scope.causes.contains(&danger.destroyed));
        match dangers.is_empty() || self.allows_destroy {
            true => Verdict::MovesFirst,
            false => Verdict::Stop(Stop::Harm(dangers)),
        }
    }

    fn outside_the_users_part(&self, plan: &Plan) -> Addresses {
        if !self.user_selects_a_part {
            return Addresses::new();
        }
        let whole = self.whole.iter().flat_map(|whole| &whole.changes);
        let inside: Addresses = whole.map(|change| change.address.clone()).collect();
        let altered = plan.changes.iter().filter(|change| change.alters());
        altered.map(|change| change.address.clone()).filter(|it| !inside.contains(it)).collect()
    }

    fn retry_with_siblings(&self, scope: &Scope, otherwise: Stop) -> Verdict {
        self.retry(scope, Scope { wants_siblings: true, ..scope.clone() }, otherwise)
    }

    fn retry(&self, scope: &Scope, other: Scope, otherwise: Stop) -> Verdict {
        match other.targets(self.whole) == scope.targets(self.whole) {
            true => Verdict::Stop(otherwise),
            false => Verdict::Retry(other),
        }
    }
}
