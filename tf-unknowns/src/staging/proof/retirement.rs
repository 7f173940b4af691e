//! The stage that destroys what uses an object that is about to go, and nothing else.
//!
//! `-destroy` would take along all that reads their blocks. So the stage is planned in a mirror in
//! which those blocks have no instances and no dependencies, with only these instances as targets.

use crate::address::{Address, Addresses, InstanceKey};
use crate::plan::{Action, Change, Plan};
use crate::source::BlockKind;
use crate::staging::changes::{blocks_of, with_action};
use crate::trial::{Trial, keys_with_unknown_values, references_to, stored_keys};

pub fn retiring<'a>(instances: &Addresses, state: &Plan, source: &Trial<'a>) -> Trial<'a> {
    let mut trial = source.clone();
    let blocks = blocks_of(instances);
    let calls =
        |block: &Address| (1..block.steps().len()).map(|it| block.prefix(it)).collect::<Vec<_>>();
    for call in blocks.iter().flat_map(calls).collect::<Addresses>() {
        keep_instances(&call, &stored_keys(state, &call), &mut trial);
    }
    for block in &blocks {
        empty(block, &mut trial);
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

/// Gives a module call the instances that the state has. The CLI heeds no target inside an instance
/// of a module that is gone, so all of them have to stay.
fn keep_instances(call: &Address, keys: &[InstanceKey], trial: &mut Trial) {
    let Some(block) = trial.block(call) else { return };
    trial.cut_loose(block);
    if block.value("count").is_some() {
        trial.override_block(block, &format!("count = {}", keys.len()));
    } else if block.value("for_each").is_some() {
        trial.override_block(block, &format!("for_each = {}", keys_with_unknown_values(keys)));
    }
}

fn empty(resource: &Address, trial: &mut Trial) {
    let (Some(block), Some(tree)) = (trial.block(resource), trial.module(&resource.module()))
    else {
        return;
    };
    trial.cut_loose(block);
    let has_count = block.value("count").is_some();
    trial.override_block(block, if has_count { "count = 0" } else { "for_each = {}" });
    // A single resource has become a map, which its readers do not expect.
    if block.repetition().is_none() {
        let unknown = trial.unknown(block.header);
        for span in references_to(&block.name(), &tree.module, &trial.configuration.files) {
            trial.replace_expression(span, &unknown);
        }
        tree.module.blocks.iter().for_each(|reader| trial.cut_lifecycle(reader));
    }
}
