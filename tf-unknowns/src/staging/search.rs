//! The search for a stage in front of a plan that cannot be applied as it is.

use anyhow::Result;

use super::changes::blocks_of;
use super::decide::Decision;
use super::options::Verb;
use super::proof::{Consequences, Prover, only_retires, retiring};
use super::proposal::Company;
use super::stage::{Extent, Next, Stage};
use super::stop::Stop;
use super::survey::{Survey, Surveyor};
use super::targeting::{Judge, Reply, Ruling, Targeting};
use crate::address::{Address, Addresses};
use crate::plan::{Action, Change};
use crate::terraform::Diagnostic;

/// How many plans one stage may take. Most take one, and each further one mends a fault of the last.
const MAX_ATTEMPTS: usize = 8;

pub struct StageSearch<'a> {
    pub surveyor: &'a Surveyor<'a>,
    pub whole: Survey<'a>,
    pub verb: Verb,
    pub allows_destroy: bool,
}

impl StageSearch<'_> {
    pub fn run(self) -> Result<Next> {
        let mut targeting = Targeting::of(&self.whole.proposal);
        let only_creates =
            self.company().is_some_and(|it| it.content(&targeting.targets).is_empty());
        if only_creates && let Some(stage) = self.surveyor.creations(&targeting.targets)? {
            return Ok(Next::Stage(Box::new(self.in_front(stage))));
        }
        let mut edits = self.surveyor.source.clone();
        for _ in 0..MAX_ATTEMPTS {
            let survey =
                self.surveyor.survey_with(Extent::Targets(targeting.targets.clone()), &edits)?;
            if let Decision::Stop(stop @ Stop::CannotHold(_)) = &survey.decision {
                return Ok(Next::Stop(stop.clone(), None));
            }
            let moved =
                survey.planned.errors.iter().flat_map(Diagnostic::moved_resources).collect();
            let reply =
                Reply::of(moved, survey.planned.passed(), &survey.decision, &survey.proposal);
            match self.judge().verdict(&targeting, reply) {
                Ruling::Accept(plan) if self.prover().keep_order(plan, &mut edits) => {}
                Ruling::Accept(plan) => {
                    let changes = Vec::from_iter(&plan.changes);
                    let consequences = self.prover().prove(&changes, plan)?;
                    match self.refusal(&changes, &consequences) {
                        Some(_) if harms_only_siblings(&targeting, &consequences) => {
                            targeting = targeting.first_block()
                        }
                        Some(stop) => return Ok(self.whole.stop(stop)),
                        None => return self.proven(survey, consequences),
                    }
                }
                Ruling::Retry(other) => targeting = other,
                Ruling::MovesFirst => return self.moves_first(targeting),
                Ruling::Stop(stop @ Stop::StageFails(_)) => return Ok(survey.stop(stop)),
                Ruling::Stop(stop) => return Ok(self.whole.stop(stop)),
            }
        }
        Ok(self.whole.stop(Stop::StageFails(targeting.causes)))
    }

    fn refusal(&self, changes: &[&Change], consequences: &Consequences) -> Option<Stop> {
        let touches_an_object =
            changes.iter().any(|it| it.alters() && it.action() != Action::Create);
        let gap = self.surveyor.source.configuration.gaps.first();
        if let Some(gap) = gap.filter(|_| touches_an_object) {
            Some(Stop::UnreadableSource(gap.to_string()))
        } else if !consequences.dangers.is_empty() && !self.allows_destroy {
            Some(Stop::Harm(consequences.dangers.clone()))
        } else if !consequences.unproven_triggers.is_empty() {
            Some(Stop::UnprovenTriggers(consequences.unproven_triggers.clone()))
        } else if !consequences.owed.is_empty() && self.verb == Verb::Plan {
            // Nothing would remember them until the next run.
            Some(Stop::LosesTrigger(consequences.owed.clone()))
        } else {
            None
        }
    }

    fn proven(
        self,
        survey: Survey,
        Consequences { retired, dangers, owed, .. }: Consequences,
    ) -> Result<Next> {
        if retired.is_empty() {
            return Ok(survey.into_stage(|stage| Stage { dangers, owed, ..self.in_front(stage) }));
        }
        let Some(plan) = &survey.planned.plan else { return Ok(survey.stop(Stop::UnreadablePlan)) };
        if plan.changes.iter().any(|change| change.previous_address.is_some()) {
            return self.moves(retired);
        }
        let (options, extent) = (self.surveyor.options, Extent::Retirement(retired.clone()));
        let edits = retiring(&retired, plan, &self.surveyor.source);
        let planned = edits.plan_to_apply(&options.for_plan(&extent), &options.for_apply())?;
        Ok(match Stage::new(extent, planned) {
            // The user should know what the next stage will do before anything goes for its sake.
            Ok(stage) if only_retires(&stage.plan, &retired) => Next::Stage(Box::new(Stage {
                prepares: survey.planned.rendering,
                ..self.in_front(stage)
            })),
            Ok(_) | Err(_) => self.whole.stop(Stop::CannotRetire(retired)),
        })
    }

    /// A stage that records the pending moves, unless the stage after it would be refused.
    fn moves_first(self, targeting: Targeting) -> Result<Next> {
        if let Some(company) = self.company() {
            let changes = company.content(&self.whole.proposal.targets);
            if let Some(stop) =
                self.refusal(&changes, &self.prover().prove(&changes, company.plan)?)
            {
                return Ok(self.whole.stop(stop));
            }
        }
        self.moves(targeting.moved)
    }

    fn moves(self, moved: Addresses) -> Result<Next> {
        let is_done = self.surveyor.history.applied.iter().any(|it| it.extent == Extent::Moves);
        let moves = self.surveyor.survey(Extent::Moves)?;
        Ok(match moves.planned.failed || is_done {
            true => self.whole.stop(Stop::MovesInTheWay(moved)),
            false => moves.into_stage(|stage| self.in_front(stage)),
        })
    }

    fn in_front(self, stage: Stage) -> Stage {
        let blocked = Some(self.whole.planned).filter(|planned| planned.failed);
        Stage { waits: self.whole.proposal.waits, blocked, ..stage }
    }

    fn company(&self) -> Option<Company<'_>> {
        let (needless, dependencies) = (&self.whole.proposal.needless, &self.surveyor.dependencies);
        self.whole.planned.plan.as_ref().map(|plan| Company { plan, needless, dependencies })
    }

    fn judge(&self) -> Judge<'_> {
        let user_selects_a_part = self.surveyor.options.select_a_part();
        Judge { company: self.company(), history: self.surveyor.history, user_selects_a_part }
    }

    fn prover(&self) -> Prover<'_> {
        let Survey { trial, options, planned, proposal, .. } = &self.whole;
        Prover {
            trial,
            options,
            whole: planned,
            proposal,
            dependencies: &self.surveyor.dependencies,
        }
    }
}

/// Whether the harm comes from siblings, which a stage for one block would not need.
fn harms_only_siblings(targeting: &Targeting, consequences: &Consequences) -> bool {
    let blocks = blocks_of(&targeting.causes);
    let is_sibling = |it: &Address| !targeting.causes.contains(it) && blocks.contains(&it.block());
    let mut destroyed = consequences.dangers.iter().map(|danger| &danger.destroyed).peekable();
    targeting.moved.is_empty()
        && blocks.len() > 1
        && destroyed.peek().is_some()
        && destroyed.all(is_sibling)
}
