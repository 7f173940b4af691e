//! What a stage would destroy while objects outside it still use it, and which of those can go first.

use std::collections::{BTreeMap, BTreeSet};

use super::danger::Danger;
use super::rehearsal::Rehearsal;
use super::stand_ins::holds;
use crate::address::{Address, Addresses, InstanceKey};
use crate::plan::{Action, Change, Part, Plan, Stored, strings_in};
use crate::staging::dependencies::Dependencies;
use crate::staging::proposal::StageProposal;
use crate::terraform::Planned;

/// The objects outside a stage that depend on something that it destroys.
pub struct Exposure<'a> {
    objects: Vec<Exposed<'a>>,
    whole: Option<&'a Plan>,
    proposal: &'a StageProposal,
    dependencies: &'a Dependencies<'a>,
}

struct Exposed<'a> {
    address: &'a Address,
    /// Its dependencies, as blocks.
    upstream: Addresses,
    destroyed: Vec<&'a Change>,
}

/// What the stage means for one such object.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// A plain apply would also destroy the other from under it, or it only reads those who use it.
    Unharmed,
    /// A plain apply would destroy it first, and so can we.
    Retired,
    Harmed,
    Unproven,
}

impl<'a> Exposure<'a> {
    pub fn of(
        stage: &[&'a Change],
        state: &'a Plan,
        whole: Option<&'a Plan>,
        proposal: &'a StageProposal,
        dependencies: &'a Dependencies<'a>,
    ) -> Self {
        let mut destroyed_by_block = BTreeMap::<Address, Vec<&Change>>::new();
        for change in stage.iter().filter(|change| change.deletes()) {
            // After a move, its dependents still have its old name.
            for address in [&change.address].into_iter().chain(&change.previous_address) {
                destroyed_by_block.entry(address.block()).or_default().push(change);
            }
        }
        let inside: BTreeSet<_> = stage.iter().map(|change| &change.address).collect();
        let expose = |object: &'a Stored| {
            let upstream = dependencies.of_stored(object);
            let destroyed = upstream.iter().filter_map(|block| destroyed_by_block.get(block));
            let destroyed: Vec<_> = destroyed.flatten().copied().collect();
            (!destroyed.is_empty()).then_some(Exposed {
                address: &object.address,
                upstream,
                destroyed,
            })
        };
        let outside = (state.stored.iter().filter(|_| !destroyed_by_block.is_empty()))
            .filter(|object| object.is_managed() && !inside.contains(&object.address));
        Self { objects: outside.filter_map(expose).collect(), whole, proposal, dependencies }
    }

    /// Whether the plan of the whole failed before it came to one of them.
    pub fn needs_rehearsal(&self) -> bool {
        self.objects.iter().any(|object| self.planned(object).is_none())
    }

    /// The instances to retire, and the dangers that remain. With no rehearsal, what the plan of the
    /// whole does not have lies outside the user's selection.
    pub fn judge(&self, rehearsal: Option<&Rehearsal>) -> (Addresses, Vec<Danger>) {
        let lost_ids: Vec<_> = rehearsal.iter().flat_map(|it| &it.runs).map(lost_ids).collect();
        let mut retired = Addresses::new();
        let mut dangers = BTreeMap::<&Address, Danger>::new();
        for object in &self.objects {
            let fate = match (self.planned(object), rehearsal) {
                (Some(change), _) => self.planned_fate(object, change),
                (None, Some(rehearsal)) => self.rehearsed_fate(object, rehearsal, &lost_ids),
                (None, None) => Fate::Unharmed,
            };
            let list_of: fn(&mut Danger) -> &mut Addresses = match fate {
                Fate::Unharmed => continue,
                Fate::Retired => {
                    retired.insert(object.address.clone());
                    continue;
                }
                Fate::Harmed => |danger| &mut danger.users,
                Fate::Unproven => |danger| &mut danger.unproven,
            };
            for Change { address, .. } in &object.destroyed {
                let new = || Danger { destroyed: address.clone(), ..Danger::default() };
                list_of(dangers.entry(address).or_insert_with(new)).insert(object.address.clone());
            }
        }
        (retired, dangers.into_values().collect())
    }

    /// What the rehearsal replaces by a trigger that names a retired instance, or one so replaced.
    /// A retired instance is later created and not replaced, which would set off nothing.
    pub fn triggered_by(&self, retired: &Addresses, rehearsal: &Rehearsal) -> Addresses {
        let in_every_run = |address: &Address, is_so: fn(&Change) -> bool| {
            let mut plans = rehearsal.runs.iter().map(|run| run.plan.as_ref());
            plans.all(|plan| plan.and_then(|plan| plan.change(address)).is_some_and(is_so))
        };
        let is_replaced = |it: &&Address| in_every_run(it, |it| it.action() == Action::Replace);
        let mut triggers: Vec<_> = retired.iter().filter(is_replaced).collect();
        let mut triggered = Addresses::new();
        while let Some(trigger) = triggers.pop() {
            for Exposed { address, .. } in &self.objects {
                let is_set_off = address.module() == trigger.module()
                    && in_every_run(address, |it| it.has_reason("replace_by_triggers"))
                    && self.dependencies.direct(address).contains(&trigger.block());
                if is_set_off && triggered.insert((*address).clone()) {
                    triggers.push(address);
                }
            }
        }
        triggered
    }

    fn planned(&self, object: &Exposed) -> Option<&'a Change> {
        self.whole?.change(object.address)
    }

    /// The fate of an object that the plan of the whole has reached. It has not joined the stage, so
    /// its change is a replacement to be spared, or follows from one.
    fn planned_fate(&self, object: &Exposed, change: &Change) -> Fate {
        // What is destroyed in every apply is not something that others live in.
        let recurs = |destroyed: &&Change| self.proposal.recurring.contains(&destroyed.address);
        match change.alters() && !object.destroyed.iter().all(recurs) {
            true => Fate::Harmed,
            false => Fate::Unharmed,
        }
    }

    fn rehearsed_fate(
        &self,
        object: &Exposed,
        rehearsal: &Rehearsal,
        lost_ids: &[BTreeSet<&str>],
    ) -> Fate {
        if rehearsal.unsolved.iter().any(|block| block.contains(object.address)) {
            return Fate::Unproven;
        }
        let is_blocked = rehearsal.blocked.iter().any(|block| block.contains(object.address));
        let fate_in = |(run, lost_ids): (&Planned, _)| match run
            .plan
            .as_ref()
            .and_then(|it| it.change(object.address))
        {
            Some(change) => self.fate(object, change, is_blocked, lost_ids),
            None if run.failed => Fate::Unproven,
            None => Fate::Unharmed,
        };
        let fates: Vec<_> = rehearsal.runs.iter().zip(lost_ids).map(fate_in).collect();
        if fates.iter().any(|fate| *fate != fates[0]) {
            return Fate::Unproven;
        }
        let follows_unsolved =
            |block: &Address| object.upstream.iter().any(|it| block.block().contains(it));
        let keys = object
            .address
            .steps()
            .iter()
            .filter_map(|step| step.key.as_ref().map(InstanceKey::text));
        let has_lost_key = || keys.clone().any(|key| lost_ids[0].iter().any(|id| holds(&key, id)));
        let is_doubtful = rehearsal.has_guessed || rehearsal.unsolved.iter().any(follows_unsolved);
        match fates[0] {
            Fate::Retired if is_doubtful && !has_lost_key() => Fate::Unproven,
            fate => fate,
        }
    }

    /// The fate of an object, judged by its change. `is_blocked` says that it lies in a block whose
    /// keys were unknown.
    fn fate(
        &self,
        object: &Exposed,
        change: &Change,
        is_blocked: bool,
        lost_ids: &BTreeSet<&str>,
    ) -> Fate {
        let used = self.dependencies.used_by(object.address);
        let used: Vec<_> =
            object.destroyed.iter().filter(|it| used.contains(&it.address.block())).collect();
        let lost: BTreeSet<_> =
            used.iter().flat_map(|destroyed| old_strings(destroyed.whole())).collect();
        let gives_up_lost_value = any_holds(&old_strings(change.whole()), &lost);
        let forcing: Vec<_> = change.replace_paths().iter().map(|path| change.at(path)).collect();
        // The rehearsal leaves some reads unknown, which can look like a reason for a replacement.
        let is_really_replaced = change.action() == Action::Replace
            && change.deletes()
            && (forcing.is_empty()
                || forcing
                    .iter()
                    .any(|it| it.surely_changes() || any_holds(&old_strings(*it), lost_ids)));
        let is_by_others_trigger = change.has_reason("replace_by_triggers") && used.is_empty();
        if change.action() == Action::Destroy {
            if change.deletes() { Fate::Retired } else { Fate::Unharmed }
        } else if is_really_replaced && !is_by_others_trigger {
            match (change.creates_first(), used.is_empty()) {
                (false, _) => Fate::Retired,
                (true, false) => Fate::Harmed,
                (true, true) => Fate::Unharmed,
            }
        } else if gives_up_lost_value && (!is_blocked || used.iter().any(|it| it.creates_first())) {
            Fate::Harmed
        } else {
            Fate::Unharmed
        }
    }
}

/// The ids of all that a plan destroys.
fn lost_ids(planned: &Planned) -> BTreeSet<&str> {
    let destroyed = planned.plan.iter().flat_map(|plan| &plan.changes).filter(|it| it.deletes());
    destroyed.flat_map(|change| strings_in(change.whole().child("id").before)).collect()
}

/// The strings that a part holds now and may not hold afterwards.
fn old_strings(part: Part<'_>) -> BTreeSet<&str> {
    &strings_in(part.before) - &strings_in(part.after)
}

fn any_holds(texts: &BTreeSet<&str>, others: &BTreeSet<&str>) -> bool {
    texts.iter().any(|text| others.iter().any(|other| holds(text, other)))
}
