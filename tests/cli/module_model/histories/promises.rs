//! What the READMEs promise about instances. The checks know what the user asked for and what state
//! shows, and nothing of how the modules choose.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::stack::Stack;
use super::state::{Built, Instance, Instances};

/// Holds after every run, even one that failed: an object that nobody asked to change is still
/// there, and so is each instance on it, at its address.
pub fn nothing_unchanged_is_touched(stack: &Stack, before: &Built, after: &Built) -> Result<()> {
    let is_asked_for = |it: &Instance| it.is_tainted || stack.replaced.contains(&it.address);
    for wanted in &stack.objects {
        let Some(object) = before.objects.get(&wanted.name) else { continue };
        if object.built_on != wanted.revision || is_asked_for(object) {
            continue;
        }
        let users = before.users().filter(|it| it.built_on == object.id && !is_asked_for(it));
        for instance in users.chain([object]) {
            let is_spared = after.instances().any(|it| it == instance);
            ensure!(is_spared, "{} was destroyed or replaced unasked", instance.address);
        }
    }
    Ok(())
}

/// `stable_keys`: "The values stay your own, live elements."
pub fn no_key_is_built_on_a_dead_id(before: &Built, after: &Built) -> Result<()> {
    for user in after.by_key.values() {
        let is_new = before.by_key.values().all(|earlier| earlier.id != user.id);
        let is_live = after.objects.values().any(|object| user.built_on == object.id);
        ensure!(!is_new || is_live, "{} was built on a dead id", user.address);
    }
    Ok(())
}

/// `stable_keys` under `-refresh-only`: "Each key goes to the element that it was stored for."
pub fn each_element_is_under_its_own_key(result: &Value, built: &Built) -> Result<()> {
    for (key, id) in result.as_object().into_iter().flatten() {
        for (own_key, _) in built.by_key.iter().filter(|(_, user)| user.built_on == *id) {
            ensure!(key == own_key, "the element of key {own_key} is under key {key}");
        }
    }
    Ok(())
}

/// There is one sound instance for each object that the user asked for, and no other.
pub fn has_caught_up(stack: &Stack, built: &Built, users: &Instances) -> Result<()> {
    ensure!(built.deposed == 0, "an old instance is left");
    ensure!(users.len() == stack.objects.len(), "there are {} instances", users.len());
    for wanted in &stack.objects {
        let object = built.objects.get(&wanted.name).filter(|it| it.built_on == wanted.revision);
        let has_user = object.is_some_and(|object| {
            users.values().any(|user| user.built_on == object.id && !user.is_tainted)
        });
        ensure!(has_user, "{} has no instance", wanted.name);
    }
    Ok(())
}
