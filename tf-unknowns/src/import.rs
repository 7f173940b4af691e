//! Importing one object while another block's keys are unknown, which the CLI's `import` refuses.
//!
//! The plan is made in a mirror that has an `import` block, and in which the resource depends on
//! nothing and ignores every difference. Targeting the resource then leaves out all the rest.

use anyhow::{Context, Result, bail, ensure};

use crate::address::Address;
use crate::address::syntax::quoted;
use crate::plan::Change;
use crate::source::BlockKind;
use crate::staging::{Extent, UserOptions};
use crate::terraform::Planned;
use crate::trial::Trial;

/// Plans the import. A plan that passes is checked to do nothing else.
pub fn plan(
    address: &Address,
    id: &str,
    mut trial: Trial,
    options: &UserOptions,
) -> Result<Planned> {
    ensure!(trial.cli.has_import_blocks(), "this needs Terraform 1.5 or later, or OpenTofu");
    ensure!(address.is_managed(), "only a resource can be imported");
    let block = trial.block(address);
    let block = block.with_context(|| format!("the configuration has no {}", address.block()))?;
    trial.override_block(block, "lifecycle {\nignore_changes = all\n}");
    trial.cut_loose(block);
    for call in (1..address.steps().len())
        .filter_map(|it| trial.block(&address.prefix(it)))
        .collect::<Vec<_>>()
    {
        if let Some(depends_on) = call.value("depends_on") {
            trial.replace(depends_on.span, "[]");
        }
    }
    let root = &trial.configuration.root.module;
    root.blocks_of(BlockKind::Output).for_each(|output| trial.cut_loose(output));
    trial.add_to_root(&format!("import {{\nto = {address}\nid = {}\n}}", quoted(id)));

    let targets = Extent::Targets([address.clone()].into());
    let planned = trial.plan_to_apply(&options.for_plan(&targets), &options.for_apply())?;
    if let Some(plan) = planned.passed() {
        let is_other = |it: &&Change| it.alters() || (it.imports() && it.address != *address);
        if let Some(other) = plan.changes.iter().find(is_other) {
            bail!(
                "{} would change too, since the import needs it: apply that first",
                other.address
            );
        }
        ensure!(plan.change(address).is_some(), "the configuration has no {address}");
        ensure!(plan.changes.iter().any(Change::imports), "{address} is in the state already");
        ensure!(!plan.changes_outputs, "the import would change an output");
    }
    Ok(planned)
}
