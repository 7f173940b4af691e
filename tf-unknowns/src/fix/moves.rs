//! The `moved` blocks that take instances from their old keys to their new ones.
//!
//! Only the CLI can evaluate which old key each new one had, so a *probe* asks it: a
//! `terraform_data` in a trial, whose `input` is the map from new keys to old.

use std::collections::BTreeMap;

use crate::address::{Address, InstanceKey};
use crate::plan::{Action, Plan};
use crate::remedy::{Rekeying, block_text};

/// The file that gets the `moved` blocks. It is in the root module, since the old keys are those of
/// that module's state.
pub const FILE: &str = "moved.tf";

/// Whether the instance is in one of the blocks whose keys change, by their names alone.
pub fn is_rekeyed(instance: &Address, rekeyings: &[Rekeying]) -> bool {
    let block = instance.block();
    let mut rekeyed = rekeyings.iter().flat_map(|it| &it.blocks);
    rekeyed.any(|it| block.steps().windows(it.steps().len()).any(|steps| steps == it.steps()))
}

pub fn probe(number: usize, rekeying: &Rekeying) -> Option<String> {
    let header = format!("resource \"terraform_data\" \"{}\"", probe_label(number));
    Some(block_text(&header, rekeying.probe.as_ref()?))
}

/// The moves, from each instance that the plan with the probes destroys to the one that it creates
/// in its place. An instance with no clear successor is not moved, and so fails the proof.
pub fn find(plan: &Plan, rekeyings: &[Rekeying]) -> BTreeMap<Address, Address> {
    let with_action = |action| plan.changes.iter().filter(move |it| it.action() == action);
    let created: BTreeMap<_, _> = with_action(Action::Create).map(|it| (&it.address, it)).collect();
    let mut candidates = BTreeMap::<Address, Vec<Address>>::new();
    for (number, rekeying) in rekeyings.iter().enumerate() {
        let name = format!("terraform_data.{}", probe_label(number));
        for probe in created.values().filter(|it| it.address.name() == name) {
            let entries = probe.whole().child("input").after.as_object().into_iter().flatten();
            let new_keys: BTreeMap<_, _> =
                entries.filter_map(|(new, old)| Some((key_text(old)?, new.clone()))).collect();
            for block in &rekeying.blocks {
                let scope = in_reach_of(&probe.address, block);
                for gone in with_action(Action::Destroy).filter(|it| scope.contains(&it.address)) {
                    let from = gone.address.prefix(scope.steps().len());
                    let Some(key) = from.key().and_then(|it| new_keys.get(&it.text())) else {
                        continue;
                    };
                    let to = from.module().join(from.name(), Some(InstanceKey::Name(key.clone())));
                    if created
                        .range::<&Address, _>(&to..)
                        .next()
                        .is_some_and(|(it, _)| to.contains(it))
                    {
                        candidates.entry(from).or_default().push(to);
                    }
                }
            }
        }
    }
    let only = |(from, all): (Address, Vec<Address>)| {
        all.iter().all(|it| *it == all[0]).then(|| (from, all[0].clone()))
    };
    candidates.into_iter().filter_map(only).collect()
}

pub fn blocks(moves: &BTreeMap<Address, Address>) -> String {
    let block = |(from, to): (&Address, &Address)| {
        block_text("moved", &[("from", from.to_string()), ("to", to.to_string())])
    };
    moves.iter().map(block).collect::<Vec<_>>().join("\n\n")
}

/// The instances of a block that one instance of a probe speaks for. A probe is repeated only
/// with the module call that takes the keys, which is the first step to the block.
fn in_reach_of(probe: &Address, block: &Address) -> Address {
    let mut key = probe.key().cloned();
    block.steps().iter().fold(probe.module(), |address, step| address.join(&step.name, key.take()))
}

/// An old key as text, or `None` if the key is itself unknown.
fn key_text(old: &serde_json::Value) -> Option<String> {
    match old.as_str() {
        Some(text) => Some(text.to_owned()),
        None => (old.is_number() || old.is_boolean()).then(|| old.to_string()),
    }
}

fn probe_label(number: usize) -> String {
    format!("tf_unknowns_old_keys_{number}")
}
