//! The stage that destroys the instances whose keys go away, and nothing else.
//!
//! `-destroy` would take along all that reads their block. So the stage is planned in a mirror in
//! which the block has no instances and no dependencies, with only those instances as its targets.

use crate::address::{Address, Addresses};
use crate::plan::{Action, Change, Plan};
use crate::source::BlockKind;
use crate::staging::changes::with_action;
use crate::trial::Trial;

/// Whether it, or a module around it, has a key. Nothing else can be taken out of the configuration.
pub fn can_be_retired(instance: &Address) -> bool {
    instance.steps().iter().any(|step| step.key.is_some())
}

pub fn retiring<'a>(instances: &Addresses, source: &Trial<'a>) -> Trial<'a> {
    let mut trial = source.clone();
    for instance in instances {
        for length in 1..=instance.steps().len() {
            let Some(block) = trial.block(&instance.prefix(length)) else { break };
            trial.cut_loose(block);
            if let Some(repetition) = block.repetition() {
                let nothing = if &*repetition.name == "count" { "0" } else { "{}" };
                trial.override_block(block, &format!("{} = {nothing}", repetition.name));
            }
        }
    }
    // A targeted plan leaves alone an output that depends on no resource.
    for output in source.configuration.root.module.blocks_of(BlockKind::Output) {
        trial.cut_loose(output);
    }
    trial
}

pub fn only_retires(plan: &Plan, instances: &Addresses) -> bool {
    let is_meant = |change: &Change| match change.action() {
        Action::Destroy => instances.contains(&change.address),
        Action::Nothing | Action::Read => true,
        Action::Create | Action::Update | Action::Replace => false,
    };
    plan.changes.iter().all(is_meant)
        && with_action(plan, &[Action::Destroy]) == *instances
        && !plan.changes_outputs
}
