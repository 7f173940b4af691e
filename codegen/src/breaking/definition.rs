//! Changes to a whole type that is no function, or to the provider block.

use std::cmp::Ordering;

use schema_core::parse_duration;

use super::body::Comparison;
use super::{api, identity};
use crate::model::{Definition, UnknownSettings, Upgrade};

pub fn changes(old: &Definition, new: &Definition) -> Vec<String> {
    let comparison = Comparison::of(&old.body, &new.body, old.version);
    let mut changes = comparison.changes.clone();
    changes.extend(shorter_timeouts(old, new));
    changes.extend(unknown_settings(old.unknown_settings, new.unknown_settings));
    changes.extend(api::changes(old, new));
    if old.header.kind.has_prior_state() {
        changes.extend(stored_state(old, new, &comparison));
        changes.extend(identity::changes(old, new));
        changes.extend(state_from_elsewhere(old, new));
    }
    changes
}

fn shorter_timeouts(old: &Definition, new: &Definition) -> Vec<String> {
    let mut changes = Vec::new();
    for before in &old.timeouts {
        let after = new.timeouts.iter().find(|after| after.operation == before.operation);
        if after.is_some_and(|after| parse_duration(after.default) < parse_duration(before.default))
        {
            changes.push(format!("its default timeout for `{}` is shorter", before.operation));
        }
    }
    changes
}

fn unknown_settings(old: UnknownSettings, new: UnknownSettings) -> Option<String> {
    let change = match old {
        _ if old == new => return None,
        UnknownSettings::Accept => "it is no longer configured while a setting is unknown",
        UnknownSettings::KeepState => "it no longer keeps the state while a setting is unknown",
        UnknownSettings::Refuse => return None,
    };
    Some(change.to_owned())
}

fn stored_state(old: &Definition, new: &Definition, comparison: &Comparison) -> Vec<String> {
    let mut changes = Vec::new();
    match new.version.cmp(&old.version) {
        Ordering::Less => changes
            .push(format!("its schema version went down from {} to {}", old.version, new.version)),
        Ordering::Equal => {
            if comparison.has_lost_attribute || !comparison.retyped.is_empty() {
                changes.push(format!(
                    "its state changed with no new schema version; it is still {}",
                    old.version
                ));
            }
        }
        Ordering::Greater => {
            if new.upgrade == Upgrade::Automatic {
                for path in &comparison.retyped {
                    changes.push(format!(
                        "stored state has `{path}` in its old type; \
                         convert it with `upgrade: hand_written`"
                    ));
                }
            }
        }
    }
    if old.upgrade == Upgrade::HandWritten && new.upgrade == Upgrade::Automatic {
        changes.push("it lost its hand-written upgrade, which older state needs".to_owned());
    }
    changes
}

fn state_from_elsewhere(old: &Definition, new: &Definition) -> Vec<String> {
    let mut changes = Vec::new();
    if old.import.is_some() && new.import.is_none() {
        changes.push("it can no longer be imported".to_owned());
    }
    if let (Some(before), Some(after)) = (&old.import, &new.import) {
        for name in before.adopts.iter().filter(|name| !after.adopts.contains(name)) {
            changes.push(format!("the first `{name}` after an import is now a change"));
        }
    }
    for source in &old.moves {
        let type_name = &source.type_name;
        let same_type = new.moves.iter().filter(|other| other.type_name == *type_name);
        match same_type.map(|other| other.version).max() {
            None => changes.push(format!("it no longer takes state from {type_name}")),
            Some(newest) if newest < source.version => changes.push(format!(
                "it no longer takes state from version {} of {type_name}",
                source.version
            )),
            Some(_) => {}
        }
    }
    changes
}
