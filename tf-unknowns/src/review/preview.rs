//! The whole of a plan that fails on unknown keys, with a placeholder instance for each such block.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::hold;
use super::reads::looks_nothing_up;
use super::report::Placeholder;
use crate::address::{Address, InstanceKey};
use crate::source::{Block, BlockKind, Span};
use crate::terraform::{Options, Planned};
use crate::trial::Trial;

/// The key of a placeholder of `for_each`. One of `count` has the index 0.
const KEY: &str = "(unknown)";

pub struct Preview {
    pub planned: Planned,
    pub placeholders: Vec<Placeholder>,
}

/// Plans the whole with a placeholder for each block whose keys are unknown. `None` if the plan has
/// failed for another reason.
pub fn preview(mut trial: Trial, failed: &Planned, options: &Options) -> Result<Option<Preview>> {
    hold_reads_not_reached(&mut trial, failed);
    let mut placeholders = Vec::<Placeholder>::new();
    let planned = trial.through_unknown_keys(failed, options, |trial, blocked, _| {
        let is_new = placeholders.iter().all(|it| it.address != blocked.address);
        if is_new {
            stand_in(trial, &blocked.address);
            let (address, causes) = (blocked.address.clone(), blocked.causes.clone());
            let place = trial.block(&address).map(|it| trial.configuration.files.place(it.header));
            placeholders.push(Placeholder { address, place, causes });
        }
        is_new
    })?;
    Ok(planned.map(|planned| Preview { planned, placeholders }))
}

pub fn stand_in(trial: &mut Trial, block: &Address) {
    trial.repeat(block, &[InstanceKey::Name(KEY.to_owned())]);
}

/// Holds back the data sources that the failed plan did not read. Otherwise one could look up the
/// placeholder, or run something with it.
fn hold_reads_not_reached(trial: &mut Trial, failed: &Planned) {
    let mut blocks = BTreeMap::<Span, (&Block, BTreeSet<Address>)>::new();
    for (_, tree) in trial.modules() {
        let reads = tree.module.blocks_of(BlockKind::Data);
        let lookups = reads.filter(|block| !looks_nothing_up(&block.labels[0]));
        blocks.extend(lookups.map(|block| (block.span, (block, BTreeSet::new()))));
    }
    for read in &failed.reads {
        if let Some((_, reached)) = trial.block(read).and_then(|it| blocks.get_mut(&it.span)) {
            reached.insert(read.module());
        }
    }
    for (block, reached) in blocks.into_values() {
        let condition = format!("!{}", hold::is_in_any(trial, block, &reached));
        let gate = hold::gate(trial, block, &condition);
        hold::set_depends_on(trial, block, |_| true, Some(gate));
    }
}
