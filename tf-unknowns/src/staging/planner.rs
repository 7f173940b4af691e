//! Finding the next stage, and applying it.

use std::path::Path;

use anyhow::Result;

use super::decide::{Decision, decide};
use super::history::{History, made_by};
use super::review::{Review, Verdict};
use super::scope::Scope;
use super::survey::Survey;
use super::{Addresses, Extent, Next, Stage, Stop, UserOptions, last_known, lifecycle};
use crate::cli::Cli;
use crate::source::Configuration;

/// Most stages take one plan. Each further attempt mends one thing about the last.
const MAX_ATTEMPTS: usize = 8;

pub struct Planner {
    pub cli: Cli,
    pub options: UserOptions,
    pub allows_destroy: bool,
    pub history: History,
}

impl Planner {
    pub fn new(cli: Cli, options: UserOptions, allows_destroy: bool) -> Self {
        Self { cli, options, allows_destroy, history: History::default() }
    }

    pub fn next(&self) -> Result<Next> {
        if let Some(stop) = self.history.limit() {
            return Ok(Next::Stop(stop, None));
        }
        let whole = Survey::of(Extent::Whole, self)?;
        let stop = match (decide(&whole.situation), &whole.planned.plan) {
            (Decision::First(causes), _) => return self.stage(whole, Scope::of(causes)),
            (Decision::Stop(stop), _) => Some(stop),
            (Decision::Apply, Some(plan)) => self.review(&whole).whole(plan),
            (Decision::Apply, None) => Some(Stop::Unreadable),
        };
        Ok(match stop {
            Some(stop) => whole.stop(stop),
            None => whole.into_stage(None, Addresses::new()),
        })
    }

    pub fn apply(&mut self, stage: &Stage) -> Result<()> {
        self.history.begun = Some(stage.extent.clone());
        self.history.owed.extend(stage.owed.iter().cloned());
        self.cli
            .apply(&stage.file, &self.options.for_apply(self.cli.takes_variables_at_apply()))?;
        self.history.record(&stage.extent, &stage.plan);

        let done = self.replacements_in(stage);
        self.history.replaced.extend(&done - &self.history.owed);
        self.history.owed = &self.history.owed - &done;
        self.options.to_replace = &(&self.options.to_replace - &done) | &stage.owed;
        Ok(())
    }

    /// The `-replace` options that a stage fulfils. An object that it creates is new enough.
    pub fn replacements_in(&self, stage: &Stage) -> Addresses {
        self.options.replacements_among(&made_by(&stage.plan))
    }

    /// Only the apply has learned whether a stand-in was the real value.
    pub fn is_last_known_behind(&self, applied: &Stage) -> Result<bool> {
        if applied.memories.is_empty() {
            return Ok(false);
        }
        let state = self.cli.state(self.options.state_file(), &self.options.for_apply(true))?;
        Ok(last_known::is_behind(&applied.memories, &state))
    }

    fn stage(&self, whole: Survey, mut scope: Scope) -> Result<Next> {
        for _ in 0..MAX_ATTEMPTS {
            let (survey, verdict) = self.attempt(&whole, &scope)?;
            match verdict {
                Verdict::Accept => return self.with_triggered(survey, &whole, &scope),
                Verdict::Retry(other) => scope = other,
                Verdict::MovesFirst => return self.moves(whole, scope),
                Verdict::Stop(stop @ Stop::StageFails(_)) => return Ok(survey.stop(stop)),
                Verdict::Stop(stop) => return Ok(whole.stop(stop)),
            }
        }
        Ok(whole.stop(Stop::StageFails(scope.causes)))
    }

    /// What a stage sets off through `replace_triggered_by` joins it if it can, and is else owed.
    fn with_triggered(&self, accepted: Survey, whole: &Survey, scope: &Scope) -> Result<Next> {
        let source = Configuration::load(Path::new("."), self.cli.product)?;
        let left_out = |survey: &Survey| {
            let plan = survey.planned.plan.as_ref();
            plan.map(|plan| lifecycle::triggered_outside(&source.root, plan)).unwrap_or_default()
        };
        let owed = left_out(&accepted);
        let planned = whole.planned.plan.as_ref().map(made_by).unwrap_or_default();
        if !owed.is_empty() && owed.is_subset(&planned) {
            let (wider, verdict) = self.attempt(whole, &scope.with(&owed))?;
            if verdict == Verdict::Accept && left_out(&wider).is_empty() {
                return Ok(wider.into_stage(Some(whole), Addresses::new()));
            }
        }
        Ok(accepted.into_stage(Some(whole), owed))
    }

    fn moves(&self, whole: Survey, scope: Scope) -> Result<Next> {
        let is_done = self.history.applied.iter().any(|stage| stage.extent == Extent::Moves);
        let moves = Survey::of(Extent::Moves, self)?;
        Ok(match moves.planned.failed || is_done {
            true => whole.stop(Stop::MovesInTheWay(scope.moved)),
            false => moves.into_stage(Some(&whole), Addresses::new()),
        })
    }

    fn attempt(&self, whole: &Survey, scope: &Scope) -> Result<(Survey, Verdict)> {
        let review = self.review(whole);
        let survey = Survey::of(Extent::Targets(scope.targets(review.whole)), self)?;
        let verdict = review.stage(scope, survey.attempt());
        Ok((survey, verdict))
    }

    fn review<'a>(&'a self, whole: &'a Survey) -> Review<'a> {
        Review {
            whole: whole.planned.plan.as_ref(),
            obstacles: &whole.situation.obstacles,
            history: &self.history,
            user_selects_a_part: self.options.select_a_part(),
            allows_destroy: self.allows_destroy,
        }
    }
}
