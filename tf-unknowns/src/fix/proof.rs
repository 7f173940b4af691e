//! Whether the plan of an edited draft shows that the edits work and do no harm.

use std::collections::HashMap;

use super::layer::{Layer, Subject};
use super::moves::is_rekeyed;
use crate::address::{Address, Addresses};
use crate::plan::{Action, Change, Plan};
use crate::remedy::Rekeying;
use crate::terraform::Diagnostic;

/// Why edits are not made.
#[derive(Clone)]
pub enum Objection {
    /// The edits could not be tried. The text is that of whatever stood in the way.
    CannotTry(String),
    DoesNotParse,
    /// The plan has an error that it did not have before. The text is the error's summary.
    NewError(String),
    ProblemStays,
    NoPlan,
    /// The block gets fewer instances than the plan before gave it.
    LosesInstances(Address),
    Destroys(Address),
    /// The plan fails before it comes to this instance, which new keys could affect.
    DoesNotReach(Address),
}

pub struct Proof<'a> {
    pub before: &'a Layer,
    pub after: &'a Layer,
    pub rekeyings: &'a [Rekeying],
    /// Whether these edits and all before them are safe, so that every value is the original's.
    pub is_safe: bool,
}

impl Proof<'_> {
    pub fn check(&self, mended: &[&Subject]) -> Result<(), Objection> {
        let Self { before, after, .. } = self;
        if after.configuration.gaps.len() > before.configuration.gaps.len() {
            return Err(Objection::DoesNotParse);
        }
        let is_new = |error: &&Diagnostic| !before.errors.iter().any(|it| is_same(it, error));
        if let Some(error) = after.errors.iter().find(is_new) {
            return Err(Objection::NewError(error.summary.clone()));
        }
        if let Some(doubt) = after.doubts.iter().find(|it| !before.doubts.contains(it)) {
            return Err(Objection::CannotTry(doubt.clone()));
        }
        if after.problems.iter().any(|(subject, _)| mended.contains(&subject)) {
            return Err(Objection::ProblemStays);
        }
        let plan = after.planned.plan.as_ref().ok_or(Objection::NoPlan)?;
        self.keeps_instances(plan)?;
        self.keeps_objects(plan)?;
        self.reaches_what_keys_affect(plan)
    }

    fn keeps_instances(&self, plan: &Plan) -> Result<(), Objection> {
        let Some(earlier) = &self.before.planned.plan else { return Ok(()) };
        let counts = instance_counts(plan);
        let has_lost = |(block, count): &(Address, usize)| counts.get(block).unwrap_or(&0) < count;
        match instance_counts(earlier).into_iter().filter(has_lost).min() {
            Some((block, _)) => Err(Objection::LosesInstances(block)),
            None => Ok(()),
        }
    }

    fn keeps_objects(&self, plan: &Plan) -> Result<(), Objection> {
        let mut deleting = plan.changes.iter().filter(|it| it.deletes() && it.deposed.is_none());
        match deleting.find(|change| !self.would_go_anyway(change, plan)) {
            Some(change) => Err(Objection::Destroys(stored_address(change).clone())),
            None => Ok(()),
        }
    }

    /// Whether the original, applied in stages, would destroy or replace the object too.
    fn would_go_anyway(&self, change: &Change, plan: &Plan) -> bool {
        let earlier = self.before.planned.plan.as_ref();
        let earlier =
            earlier.and_then(|it| it.change(&change.address).or(it.change(stored_address(change))));
        let is_asked_for =
            ["replace_because_tainted", "replace_by_request", "delete_because_no_resource_config"];
        match (earlier, change.action()) {
            (Some(earlier), action) if earlier.action() == action => {
                // A replacement that stages would have spared must not become a real one.
                !self.before.needless.contains(&earlier.address)
                    || self.after.needless.contains(&change.address)
            }
            (Some(earlier), _) => earlier.action() == Action::Destroy,
            _ if is_asked_for.iter().any(|reason| change.has_reason(reason)) => true,
            (None, Action::Replace) => {
                !self.after.needless.contains(&change.address)
                    && (self.is_safe || is_forced_by_unknowns(change))
            }
            (None, _) => self.is_safe || self.has_key_of_what_goes(&change.address, plan),
        }
    }

    /// Whether its old key was made from an object that the plan destroys or really replaces.
    fn has_key_of_what_goes(&self, instance: &Address, plan: &Plan) -> bool {
        let keys = || instance.steps().iter().filter_map(|step| Some(step.key.as_ref()?.text()));
        let going = plan.changes.iter().filter(|it| it.deletes());
        let mut going = going.filter(|it| !self.before.needless.contains(&it.address));
        is_rekeyed(instance, self.rekeyings)
            && going.any(|change| {
                let sources = self.before.key_sources.iter();
                let sources = sources.filter(|(block, _)| block.contains(&change.address));
                let mut values =
                    sources.filter_map(|(_, name)| change.whole().before[name].as_str());
                values.any(|value| !value.is_empty() && keys().any(|key| key.contains(value)))
            })
    }

    fn reaches_what_keys_affect(&self, plan: &Plan) -> Result<(), Objection> {
        let reached: Addresses = (plan.changes.iter())
            .flat_map(|change| [change.address.clone(), stored_address(change).clone()])
            .collect();
        let mut others =
            plan.stored.iter().filter(|it| it.is_managed() && !reached.contains(&it.address));
        let affected = others.find(|object| {
            [&object.address]
                .into_iter()
                .chain(&object.depends_on)
                .any(|it| is_rekeyed(it, self.rekeyings))
        });
        affected.map_or(Ok(()), |object| Err(Objection::DoesNotReach(object.address.clone())))
    }
}

/// Whether only unknowns force the replacement. A known difference could come from the edit, but an
/// unknown that stands for a real change cannot.
fn is_forced_by_unknowns(change: &Change) -> bool {
    let paths = change.replace_paths();
    !paths.is_empty() && paths.iter().all(|path| !change.at(path).surely_changes())
}

fn instance_counts(plan: &Plan) -> HashMap<Address, usize> {
    let mut counts = HashMap::new();
    let staying = plan.changes.iter().filter(|it| it.action() != Action::Destroy);
    for change in staying.filter(|it| it.address.is_managed()) {
        *counts.entry(change.address.block()).or_default() += 1;
    }
    counts
}

fn stored_address(change: &Change) -> &Address {
    change.previous_address.as_ref().unwrap_or(&change.address)
}

/// Whether two errors are the same. Their lines are not compared, since edits move them.
fn is_same(a: &Diagnostic, b: &Diagnostic) -> bool {
    let file = |it: &Diagnostic| it.range.as_ref().map(|range| range.filename.clone());
    (&a.summary, &a.address, file(a)) == (&b.summary, &b.address, file(b))
}
