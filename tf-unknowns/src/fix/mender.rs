//! Going through the layers until the plan passes or no edit is left to try.

use std::cell::OnceCell;

use anyhow::{Result, ensure};

use super::draft::Draft;
use super::layer::{Layer, Subject};
use super::outcome::{Left, Made, Obstacle, Outcome};
use super::proof::{Objection, Proof};
use super::trials::{Trials, Tried};
use crate::remedy::{Proposal, Remedy, RemedyKind};
use crate::source::Configuration;
use crate::terraform::{Cli, Options};

/// The most layers that one run goes through. Each mends a problem, so only edits that undo each
/// other could get this far.
const MAX_LAYERS: usize = 100;

/// Finds and proves the safe edits, and those of the accepted kinds. It writes nothing.
pub fn fix(cli: &Cli, options: &Options, accepted: &[RemedyKind]) -> Result<Outcome> {
    let configuration = Configuration::load(cli.folder(), cli.product)?;
    let planned = cli.plan(options, None)?;
    let needs_types =
        [RemedyKind::Assumption, RemedyKind::Coalesce].iter().any(|it| accepted.contains(it));
    let schemas = if planned.failed && needs_types { cli.schemas(options)? } else { None };
    let mut layer = Layer::new(cli, schemas.as_ref(), Draft::default(), configuration, planned)?;
    let trials = Trials { cli, options, schemas, provider: OnceCell::new() };
    let mut mender = Mender { trials, accepted, made: Vec::new(), failed: Vec::new() };
    let mut layers = 0;
    while let Some(next) = mender.next_layer(&layer)? {
        layers += 1;
        ensure!(layers < MAX_LAYERS, "the edits come to no end after {MAX_LAYERS} trials");
        layer = next;
    }
    let left =
        layer.problems.iter().map(|(subject, remedy)| mender.left(subject, remedy)).collect();
    let Layer { draft, errors, doubts, .. } = layer;
    Ok(Outcome { files: draft.finish(cli)?, made: mender.made, left, errors, doubts })
}

struct Mender<'a> {
    trials: Trials<'a>,
    accepted: &'a [RemedyKind],
    made: Vec<Made>,
    failed: Vec<(Made, Objection)>,
}

impl Mender<'_> {
    /// Proves more edits and returns the layer after them, or `None` if none can be proven. It
    /// tries the edits for all the problems at once, and smaller parts only if that fails.
    fn next_layer(&mut self, layer: &Layer) -> Result<Option<Layer>> {
        while let Some((edits, together)) = self.choose(layer, |_| true) {
            let objection = match self.prove(layer, &edits, &together)? {
                Ok(next) => {
                    self.made.extend(edits);
                    return Ok(Some(next));
                }
                Err(objection) => objection,
            };
            if edits.iter().all(|it| it.proposal == together) {
                self.failed.extend(edits.into_iter().map(|it| (it, objection.clone())));
                continue;
            }
            // Safe edits are easier to prove before any that asserts something has been made.
            if !together.is_safe()
                && let Some((safe, together)) = self.choose(layer, Proposal::is_safe)
                && let Ok(next) = self.prove(layer, &safe, &together)?
            {
                self.made.extend(safe);
                return Ok(Some(next));
            }
            if let Some(next) = self.first_that_passes(layer, edits)? {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    /// Tries each edit by itself, and returns the layer after the first that passes. The rest are
    /// tried too, so that the next layer's trial is spared those that fail.
    fn first_that_passes(&mut self, layer: &Layer, mut edits: Vec<Made>) -> Result<Option<Layer>> {
        let mut passed = None;
        edits.sort_by_key(|it| !it.proposal.is_safe());
        while let Some(proposal) = edits.first().map(|it| it.proposal.clone()) {
            let same: Vec<_> = edits.extract_if(.., |it| it.proposal == proposal).collect();
            match self.prove(layer, &same, &proposal)? {
                Ok(next) => _ = passed.get_or_insert((next, same)),
                Err(why) => self.failed.extend(same.into_iter().map(|it| (it, why.clone()))),
            }
        }
        let Some((next, made)) = passed else { return Ok(None) };
        self.made.extend(made);
        Ok(Some(next))
    }

    /// The best edit for each problem, and all of them joined into one proposal. An edit that
    /// collides with another is left for later.
    fn choose(
        &self,
        layer: &Layer,
        is_wanted: fn(&Proposal) -> bool,
    ) -> Option<(Vec<Made>, Proposal)> {
        let (mut edits, mut together) = (Vec::new(), None::<Proposal>);
        for (subject, remedy) in &layer.problems {
            let best = remedy.choices().find_map(|it| self.usable(subject, it).ok());
            let Some(proposal) = best.filter(|it| is_wanted(it)) else { continue };
            let with_it = together.clone().unwrap_or_else(|| proposal.clone()).and(proposal);
            if with_it.is_some() {
                together = with_it;
                edits.push(Made { subject: subject.clone(), proposal: proposal.clone() });
            }
        }
        Some((edits, together?))
    }

    fn usable<'r>(&self, subject: &Subject, remedy: &'r Remedy) -> Result<&'r Proposal, Obstacle> {
        let proposal = remedy.proposal.as_ref().ok_or(Obstacle::HasNoEdit)?;
        if !proposal.is_complete || !proposal.targets.is_empty() {
            return Err(Obstacle::Incomplete);
        }
        if remedy.accept.iter().any(|kind| !self.accepted.contains(kind)) {
            return Err(Obstacle::NotAccepted);
        }
        let is_same =
            |it: &Made| it.subject == *subject && it.proposal.summaries == proposal.summaries;
        match self.failed.iter().find(|(failed, _)| is_same(failed)) {
            Some((_, objection)) => Err(Obstacle::Failed(objection.clone())),
            None => Ok(proposal),
        }
    }

    fn prove(&self, before: &Layer, edits: &[Made], together: &Proposal) -> Result<Tried<Layer>> {
        let is_safe = together.is_safe() && self.made.iter().all(|it| it.proposal.is_safe());
        let mended: Vec<_> = edits.iter().map(|it| &it.subject).collect();
        Ok(self.trials.after(before, together)?.and_then(|after| {
            let rekeyings = &together.rekeyings;
            Proof { before, after: &after, rekeyings, is_safe }.check(&mended)?;
            Ok(after)
        }))
    }

    fn left(&self, subject: &Subject, remedy: &Remedy) -> Left {
        let with_obstacle = |it: &Remedy| Some((it.clone(), self.usable(subject, it).err()?));
        Left {
            subject: subject.clone(),
            remedies: remedy.choices().filter_map(with_obstacle).collect(),
        }
    }
}
