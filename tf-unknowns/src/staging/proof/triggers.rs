//! What a stage sets off through `replace_triggered_by`. Once the stage is applied, no plan shows
//! it.
//!
//! The trial holds still every other resource that a trigger could name, and gives the blocks with
//! unknown keys those of the state. What the CLI then replaces by a trigger is the stage's doing.

use std::path::Path;

use anyhow::Result;

use crate::address::{Address, Addresses};
use crate::plan::{Action, Change, Plan};
use crate::source::BlockKind;
use crate::terraform::{Options, Planned};
use crate::trial::Trial;

const BY_TRIGGERS: &str = "replace_by_triggers";

#[derive(Default)]
pub struct SetOff {
    pub replaced: Addresses,
    pub unproven: Addresses,
}

pub fn set_off(
    stage: &[&Change],
    state: &Plan,
    trial: &Trial,
    options: &Options,
    whole: &Planned,
) -> Result<SetOff> {
    let can_trigger = |change: &&&Change| match change.action() {
        Action::Update | Action::Replace => true,
        Action::Create => trial.cli.triggers_on_create(),
        Action::Nothing | Action::Read | Action::Destroy => false,
    };
    let triggers: Addresses =
        stage.iter().filter(can_trigger).map(|it| it.address.clone()).collect();
    // A trigger can only name a resource in its own module.
    let mut modules: Addresses = triggers.iter().map(Address::module).collect();
    modules.retain(|module| mentions_triggers(module, trial));
    let inside: Addresses = stage.iter().map(|change| change.address.clone()).collect();
    let is_candidate = |address: &Address| {
        let planned = whole.plan.as_ref().and_then(|plan| plan.change(address));
        address.is_managed()
            && modules.contains(&address.module())
            && !inside.contains(address)
            && planned.map_or(whole.failed, |change| change.has_reason(BY_TRIGGERS))
    };
    let stored = state.stored.iter().map(|object| &object.address);
    let candidates: Addresses = stored.filter(|it| is_candidate(it)).cloned().collect();
    if candidates.is_empty() {
        return Ok(SetOff::default());
    }

    let mut trial = trial.clone();
    let free: Vec<_> =
        triggers.iter().filter_map(|it| trial.block(it)).map(|it| it.header).collect();
    for tree in Vec::from_iter(modules.iter().filter_map(|module| trial.module(module))) {
        for block in
            tree.module.blocks_of(BlockKind::Resource).filter(|it| !free.contains(&it.header))
        {
            trial.override_block(block, "lifecycle {\nignore_changes = all\n}");
        }
    }
    let tried = trial.clone().plan_with_stored_keys(whole, state, options)?;
    let Some(plan) = &tried.plan else {
        return Ok(SetOff { unproven: candidates, ..SetOff::default() });
    };
    // A block is free in all the instances of its module, and a stored key's value is unknown.
    let may_be_false = |change: &&Change| {
        matches!(change.action(), Action::Update | Action::Replace)
            && trial.block(&change.address).is_some_and(|block| free.contains(&block.header))
            && candidates.contains(&change.address)
            && !change.has_reason(BY_TRIGGERS)
    };
    let unclear: Addresses =
        plan.changes.iter().filter(may_be_false).map(|it| it.address.module()).collect();
    let mut set_off = SetOff::default();
    for candidate in &candidates {
        let list = match plan.change(candidate).map(|change| change.has_reason(BY_TRIGGERS)) {
            Some(true) if unclear.contains(&candidate.module()) => &mut set_off.unproven,
            Some(true) => &mut set_off.replaced,
            None if tried.failed => &mut set_off.unproven,
            Some(false) | None => continue,
        };
        list.insert(candidate.clone());
    }
    Ok(set_off)
}

/// Whether a module may have a `replace_triggered_by`. It searches the plain text, so that nothing
/// rests on how we read or merge the files.
fn mentions_triggers(module: &Address, trial: &Trial) -> bool {
    let Some(tree) = trial.module(module) else { return true };
    let files = trial.configuration.files.iter();
    let mut in_folder =
        files.filter(|it| Path::new(&it.name).parent() == Some(&tree.module.folder));
    in_folder.any(|file| file.text.contains("replace_triggered_by") || file.text.contains("\\u"))
}
