//! One plan, and what is in its way.

use std::path::Path;

use anyhow::Result;

use super::decide::{Decision, Ending, Situation, decide};
use super::history::with_action;
use super::obstacle::{Obstacle, Outlook, is_providers_error};
use super::review::Attempt;
use super::{Addresses, Extent, Next, Planner, Stage, Stop, harm, last_known, lifecycle};
use crate::cli::{Diagnostic, PlanFile, Planned};
use crate::explain::{Problem, ProblemKind, Report, explain};
use crate::plan::Action;
use crate::source::Configuration;

pub struct Survey {
    pub planned: Planned,
    pub situation: Situation,
    extent: Extent,
    file: PlanFile,
    /// Missing if the plan passed and replaces nothing.
    report: Option<Report>,
}

impl Survey {
    pub fn of(extent: Extent, planner: &Planner) -> Result<Self> {
        let Planner { cli, options, allows_destroy, .. } = planner;
        let file = PlanFile::new()?;
        let planned = cli.plan_aloud(&options.for_plan(&extent), &file)?;
        let replaces = |plan| !with_action(plan, &[Action::Replace]).is_empty();
        let mut situation = Situation {
            special_mode: options.special_mode(),
            allows_destroy: *allows_destroy,
            ..Situation::default()
        };
        let mut report = None;
        if planned.failed || planned.plan.as_ref().is_some_and(replaces) {
            let report = report.insert(explain(cli, &planned, None)?);
            let source = Configuration::load(Path::new("."), cli.product)?;
            situation.obstacles = obstacles(report, &planned, &source);
            situation.ending = ending(report, &planned);
        }
        Ok(Self { planned, situation, extent, file, report })
    }

    pub fn attempt(&self) -> Attempt<'_> {
        let errors = self.planned.errors.iter();
        let moved: Addresses = errors.flat_map(Diagnostic::moved_resources).collect();
        match (&self.planned.plan, self.planned.failed) {
            _ if !moved.is_empty() => Attempt::LeavesOutMoves(moved),
            (_, true) => Attempt::Failed(decide(&self.situation)),
            (Some(plan), false) => Attempt::Passed(decide(&self.situation), plan),
            (None, false) => Attempt::Failed(Decision::Stop(Stop::Unreadable)),
        }
    }

    pub fn stop(self, stop: Stop) -> Next {
        Next::Stop(stop, self.report.map(Box::new))
    }

    /// `whole` is the plan that this one goes in front of, if it does.
    pub fn into_stage(self, whole: Option<&Self>, owed: Addresses) -> Next {
        let Self { planned, situation, extent, file, report } = self;
        let Some(plan) = planned.plan else { return Next::Stop(Stop::Unreadable, None) };
        let is_ordinary = situation.special_mode.is_none();
        let obstacles = whole.map(|whole| whole.situation.obstacles.clone()).unwrap_or_default();
        let dangers = whole.map(|it| harm::dangers(&plan, it.planned.plan.as_ref(), &obstacles));
        Next::Stage(Box::new(Stage {
            has_nothing_to_do: extent == Extent::Whole && is_ordinary && plan.is_empty,
            memories: if is_ordinary { last_known::memories(&plan) } else { Addresses::new() },
            obstacles,
            dangers: dangers.unwrap_or_default(),
            warnings: planned.warnings,
            doubts: report.map(|report| report.doubts).unwrap_or_default(),
            extent,
            file,
            owed,
            plan,
        }))
    }
}

/// A provider that has not complained can do with its unknown.
fn obstacles(report: &Report, planned: &Planned, source: &Configuration) -> Vec<Obstacle> {
    let replacements = report.problems.iter().filter(|it| it.kind == ProblemKind::Replacement);
    let outlook = Outlook {
        needlessly_replaced: replacements.map(|problem| problem.address.clone()).collect(),
        ignores_changes: &|address| lifecycle::ignores_changes(&source.root, address),
    };
    let is_in_the_way = |problem: &&Problem| {
        problem.kind != ProblemKind::Provider
            || report.errors.iter().any(|error| explains(problem, error, planned))
    };
    report.problems.iter().filter(is_in_the_way).map(|problem| outlook.obstacle(problem)).collect()
}

fn ending(report: &Report, planned: &Planned) -> Ending {
    let is_explained = |error| report.problems.iter().any(|it| explains(it, error, planned));
    if !planned.failed {
        Ending::Passed
    } else if planned.errors.iter().any(Diagnostic::asks_for_a_variable) {
        Ending::LacksVariable
    } else if !planned.errors.is_empty() && report.errors.iter().all(is_explained) {
        Ending::Blocked
    } else {
        Ending::Failed
    }
}

fn explains(problem: &Problem, error: &Diagnostic, planned: &Planned) -> bool {
    let provider_types = planned.plan.as_ref().map(|plan| &plan.provider_types);
    problem.kind == ProblemKind::Provider
        && is_providers_error(error, &problem.address, provider_types)
}
