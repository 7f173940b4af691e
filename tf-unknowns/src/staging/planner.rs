//! Finding the next stage, and applying it.

use anyhow::Result;

use super::changes::with_action;
use super::decide::Decision;
use super::dependencies::Dependencies;
use super::foresight::Foresight;
use super::history::History;
use super::last_known;
use super::options::{UserOptions, Verb};
use super::search::StageSearch;
use super::stage::{Extent, Next, Stage};
use super::stop::{MAX_STAGES, Stop};
use super::survey::Surveyor;
use crate::address::Addresses;
use crate::plan::{Action, Plan};
use crate::source::Configuration;
use crate::terraform::{self, Cli};
use crate::trial::Trial;

pub struct Planner<'a> {
    pub cli: &'a Cli,
    /// The source, as it was when the latest stage was planned.
    pub configuration: Configuration,
    pub options: UserOptions,
    pub history: History,
    verb: Verb,
    allows_destroy: bool,
    foresight: Foresight,
}

impl<'a> Planner<'a> {
    pub fn new(
        cli: &'a Cli,
        options: UserOptions,
        verb: Verb,
        allows_destroy: bool,
    ) -> Result<Self> {
        let configuration = Configuration::load(cli.folder(), cli.product)?;
        terraform::refuse_remote_runs(cli.folder(), configuration.backend())?;
        let (history, foresight) = Default::default();
        Ok(Self { cli, configuration, options, history, verb, allows_destroy, foresight })
    }

    pub fn next_stage(&mut self) -> Result<Next> {
        if self.history.applied.len() >= MAX_STAGES {
            return Ok(Next::Stop(Stop::TooManyStages, None));
        }
        // The CLI reads the files again for each plan, so a trial has to have the same.
        if !self.history.applied.is_empty() {
            self.configuration = Configuration::load(self.cli.folder(), self.cli.product)?;
        }
        let mut foresight = std::mem::take(&mut self.foresight);
        let surveyor = Surveyor {
            source: Trial::new(self.cli, &self.configuration),
            dependencies: Dependencies::of(&self.configuration),
            options: &self.options,
            history: &self.history,
        };
        // A stage that only creates needs no plan of the whole in front of it.
        let next = match surveyor.creations(&foresight.next_targets(&surveyor.dependencies))? {
            Some(stage) => Next::Stage(Box::new(stage)),
            None => self.after_the_whole(&surveyor, &mut foresight)?,
        };
        self.foresight = foresight;
        Ok(next)
    }

    /// Applies a stage, and returns the CLI's errors if that failed.
    pub fn apply(&mut self, stage: &Stage) -> Result<Option<String>> {
        self.history.begun = Some(stage.extent.clone());
        self.history.owed.extend(stage.owed.iter().cloned());
        if let Some(errors) = self.cli.apply(&stage.file, &self.options.for_apply())? {
            return Ok(Some(errors));
        }
        self.history.record(stage);

        let done = self.replacements_in(stage);
        self.history.replaced.extend(&done - &self.history.owed);
        self.history.owed = &self.history.owed - &done;
        self.options.to_replace = &(&self.options.to_replace - &done) | &stage.owed;
        Ok(None)
    }

    /// The `-replace` options that a stage fulfils. An object that it creates is new enough.
    pub fn replacements_in(&self, stage: &Stage) -> Addresses {
        &self.options.to_replace & &with_action(&stage.plan, &[Action::Create, Action::Replace])
    }

    /// Whether a stage is surely the last, as far as can be told before it is applied.
    pub fn is_last(&self, stage: &Stage) -> bool {
        stage.extent == Extent::Whole && !self.leaves_work(&stage.plan)
    }

    /// Whether the stage that has been applied was the last. Only its apply has learned whether a
    /// `last_known` stand-in was the real value.
    pub fn is_finished_by(&self, applied: &Stage) -> Result<bool> {
        if applied.extent != Extent::Whole || self.defers(&applied.plan) {
            return Ok(false);
        }
        let memories = self.memories(&applied.plan);
        Ok(memories.is_empty()
            || !last_known::is_behind(&memories, &self.cli.state(&self.options.for_apply())?))
    }

    fn leaves_work(&self, whole: &Plan) -> bool {
        self.defers(whole) || !self.memories(whole).is_empty()
    }

    fn defers(&self, whole: &Plan) -> bool {
        let is_partial_by_request =
            self.options.select_a_part() || self.options.special_mode().is_some();
        whole.defers || !(whole.is_complete || is_partial_by_request)
    }

    fn memories(&self, plan: &Plan) -> Addresses {
        match self.options.special_mode() {
            Some(_) => Addresses::new(),
            None => last_known::memories(plan),
        }
    }

    fn after_the_whole<'s>(
        &self,
        surveyor: &'s Surveyor<'s>,
        foresight: &mut Foresight,
    ) -> Result<Next> {
        *foresight = Foresight::default();
        let whole = surveyor.survey(Extent::Whole)?;
        let next = match whole.decision.clone() {
            Decision::Stop(stop) => whole.stop(stop),
            Decision::Apply => match &whole.planned.plan {
                Some(plan) if self.history.repeats(plan, true) && self.leaves_work(plan) => {
                    whole.stop(Stop::NeverSettles)
                }
                _ => whole.into_stage(|stage| stage),
            },
            Decision::Stage if self.verb == Verb::Plan && !whole.proposal.recurring.is_empty() => {
                let recurring = whole.proposal.recurring.clone();
                whole.stop(Stop::RecursInPipeline(recurring))
            }
            Decision::Stage => StageSearch {
                surveyor,
                whole,
                verb: self.verb,
                allows_destroy: self.allows_destroy,
            }
            .run()?,
        };
        if let Next::Stage(stage) = &next
            && let Extent::Targets(targets) = &stage.extent
            && let Some(plan) = stage.blocked.as_ref().and_then(|it| it.plan.as_ref())
        {
            *foresight = Foresight::of(&self.configuration, plan, targets);
        }
        Ok(next)
    }
}
