//! One plan, and what is in its way.

use anyhow::Result;

use super::changes::with_action;
use super::decide::{Decision, Ending, decide};
use super::dependencies::Dependencies;
use super::history::History;
use super::holding::Holds;
use super::options::UserOptions;
use super::proposal::{StageProposal, propose};
use super::provider_errors::is_providers_error;
use super::stage::{Extent, Next, Stage};
use super::stop::Stop;
use crate::address::Addresses;
use crate::explain::{Problem, ProblemKind, explain};
use crate::plan::{Action, Change, Plan};
use crate::terraform::{Diagnostic, Options, Planned};
use crate::trial::Trial;

/// What stays the same while the next stage is looked for.
pub struct Surveyor<'a> {
    /// The user's configuration, as a trial with no edit.
    pub source: Trial<'a>,
    pub dependencies: Dependencies<'a>,
    pub options: &'a UserOptions,
    pub history: &'a History,
}

pub struct Survey<'a> {
    pub extent: Extent,
    pub planned: Planned,
    pub proposal: StageProposal,
    pub decision: Decision,
    /// The edits and the options with which the plan was made, for trials to start from.
    pub trial: Trial<'a>,
    pub options: Options,
    held: Addresses,
    doubts: Vec<String>,
}

/// A plan in which the instances that this run has applied are left alone, and how it was made.
struct HeldPlan<'a> {
    trial: Trial<'a>,
    options: Options,
    planned: Planned,
}

impl<'a> Surveyor<'a> {
    pub fn survey(&self, extent: Extent) -> Result<Survey<'a>> {
        self.survey_with(extent, &self.source)
    }

    /// The stage of these targets if it only creates, so that it can harm nothing and needs no proof.
    pub fn creations(&self, targets: &Addresses) -> Result<Option<Stage>> {
        let cli = self.source.cli;
        if targets.is_empty() || self.options.select_a_part() || cli.triggers_on_create() {
            return Ok(None);
        }
        let extent = Extent::Targets(targets.clone());
        let planned =
            cli.plan_creations(&self.options.for_plan(&extent), &self.options.for_apply())?;
        let stage = planned.and_then(|planned| Stage::new(extent, planned).ok());
        Ok(stage.filter(|stage| !self.history.repeats(&stage.plan, false)))
    }

    /// Plans with a trial's edits, and leaves alone what this run has applied already.
    pub fn survey_with(&self, extent: Extent, edits: &Trial<'a>) -> Result<Survey<'a>> {
        let options = self.options.for_plan(&extent);
        let free = self.plan(edits, &options)?;
        let mut survey = Survey {
            extent,
            planned: free,
            proposal: StageProposal::default(),
            decision: Decision::Apply,
            trial: edits.clone(),
            options,
            held: Addresses::new(),
            doubts: Vec::new(),
        };
        match self.hold(&mut survey)? {
            Some(stop) => survey.decision = Decision::Stop(stop),
            None => self.explain(&mut survey)?,
        }
        Ok(survey)
    }

    fn plan(&self, trial: &Trial, options: &Options) -> Result<Planned> {
        trial.plan_to_apply(options, &self.options.for_apply())
    }

    /// Plans again so that nothing is applied twice in this run, or says why that cannot be done.
    fn hold(&self, survey: &mut Survey<'a>) -> Result<Option<Stop>> {
        let settled = &self.history.settled - &self.options.to_replace;
        let mut holds = Holds::default();
        let Some(free) = survey.planned.plan.as_ref() else { return Ok(None) };
        let mut held: Option<HeldPlan> = None;
        // Holding one instance can let the plan reach another.
        while let Some(latest) = held.as_ref().map_or(Some(free), |it| it.planned.plan.as_ref())
            && holds.add(latest, &settled, &self.source)
        {
            let mut trial = survey.trial.clone();
            holds.apply_to(&mut trial);
            let bystanders = holds.bystanders(free, &self.source).into_iter();
            let replaced = bystanders.filter(|it| it.action() == Action::Replace);
            let options =
                survey.options.clone().with_each("replace", replaced.map(|it| &it.address));
            let planned = self.plan(&trial, &options)?;
            held = Some(HeldPlan { trial, options, planned });
        }
        let again = |plan: &Plan| &with_action(plan, &[Action::Replace]) & &settled;
        let is_faithful = |plan: &Plan| {
            let keeps_its_change = |change: &&Change| match free.change(&change.address) {
                Some(unheld) => unheld.action() == change.action(),
                None => change.action() == Action::Create || settled.contains(&change.address),
            };
            again(plan).is_empty()
                && holds.bystanders(plan, &self.source).iter().all(keeps_its_change)
        };
        match held {
            Some(HeldPlan { trial, options, planned })
                if planned.plan.as_ref().is_some_and(is_faithful) =>
            {
                (survey.trial, survey.options, survey.planned) = (trial, options, planned);
                survey.held = holds.instances;
                Ok(None)
            }
            // A second update does no harm.
            _ if !holds.spares_replacement => Ok(None),
            _ => Ok(Some(Stop::CannotHold(&again(free) | &holds.instances))),
        }
    }

    fn explain(&self, survey: &mut Survey) -> Result<()> {
        let planned = &survey.planned;
        let plan = planned.plan.as_ref();
        if !planned.failed && plan.is_none_or(|it| with_action(it, &[Action::Replace]).is_empty()) {
            return Ok(());
        }
        let mut report = explain(self.source.cli, self.source.configuration, planned, None)?.report;
        // A provider that has not complained can do with its unknown.
        report.problems.retain(|problem| {
            problem.kind != ProblemKind::Provider
                || report.errors.iter().any(|error| explains(problem, error, plan))
        });
        let is_explained = |error| report.problems.iter().any(|it| explains(it, error, plan));
        let ending = if !planned.failed {
            Ending::Passed
        } else if planned.errors.iter().any(Diagnostic::asks_for_a_variable) {
            Ending::LacksVariable
        } else if !planned.errors.is_empty() && report.errors.iter().all(is_explained) {
            Ending::Blocked
        } else {
            Ending::Failed
        };
        survey.proposal = propose(&report.problems, plan, &self.dependencies);
        survey.decision = decide(ending, &survey.proposal.waits, self.options.special_mode());
        survey.doubts = report.doubts;
        Ok(())
    }
}

impl Survey<'_> {
    pub fn stop(self, stop: Stop) -> Next {
        Next::Stop(stop, Some(Box::new(self.planned)))
    }

    /// Makes the plan a stage. `complete` adds what is known about it beyond that plan.
    pub fn into_stage(self, complete: impl FnOnce(Stage) -> Stage) -> Next {
        match Stage::new(self.extent, self.planned) {
            Ok(stage) => Next::Stage(Box::new(complete(Stage {
                held: self.held,
                doubts: self.doubts,
                ..stage
            }))),
            Err(planned) => Next::Stop(Stop::UnreadablePlan, Some(planned)),
        }
    }
}

fn explains(problem: &Problem, error: &Diagnostic, plan: Option<&Plan>) -> bool {
    let provider_types = plan.map(|plan| &plan.provider_types);
    let provider = problem.address.object().filter(|_| problem.kind == ProblemKind::Provider);
    provider.is_some_and(|provider| is_providers_error(error, provider, provider_types))
}
