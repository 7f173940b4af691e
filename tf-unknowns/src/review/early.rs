//! The edits after which the CLI reads a data source at plan that it would put off until apply.
//!
//! A read waits for every change of a resource that it names or that a `depends_on` around it
//! names. It does not wait for one that it reaches through a local, and it gets the planned values
//! all the same. With all waits gone at once, one plan reads through any number of layers.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result};

use super::hold;
use super::reads::{Read, Reads};
use super::report::Unread;
use crate::address::Address;
use crate::source::expr::{Expr, Kind};
use crate::source::{Block, BlockKind, Module, Span};
use crate::trial::Trial;

/// Edits the trial so that it makes these reads at plan, and holds back those that must stay
/// unread. Fails if the block of a read is not in the source, since it could then not be held back.
pub fn read_early(trial: &mut Trial, reads: &Reads) -> Result<()> {
    let mut blocks = BTreeMap::<Span, (&Block, Vec<&Read>)>::new();
    let mut calls = BTreeMap::new();
    for (address, read) in reads {
        let block = (read.instance.block)
            .with_context(|| format!("the source that could be read has no {}", address.block()))?;
        blocks.entry(block.span).or_insert((block, Vec::new())).1.push(read);
        let scope = &read.instance.scope;
        let around = std::iter::successors(scope.caller(), |(_, outside)| outside.caller());
        calls.extend(around.filter(|_| read.unread.is_none()).map(|(call, _)| (call.span, call)));
    }
    for call in calls.into_values() {
        hold::set_depends_on(trial, call, names_data_source, None);
    }
    let mut locals = HashMap::new();
    for (block, reads) in blocks.into_values() {
        let gate = hold_unread(trial, block, &reads);
        hold::set_depends_on(trial, block, names_data_source, gate);
        if reads.iter().any(|read| read.unread.is_none()) {
            refer_through_locals(trial, block, reads[0].instance.scope.module(), &mut locals);
            drop_conditions(trial, block);
        }
    }
    Ok(())
}

/// Whether an entry of `depends_on` names a data source. Such an entry puts nothing off, and only
/// orders the reads.
fn names_data_source(entry: &Expr) -> bool {
    entry.reference().first() == Some(&"data")
}

/// Holds back the instances of a block that must stay unread. Returns what the block has to depend
/// on for that, if anything.
fn hold_unread(trial: &mut Trial, block: &Block, reads: &[&Read]) -> Option<String> {
    let uses_key = !hold::uses_of_key(trial, block).is_empty();
    let (mut instances, mut modules) = (Vec::<&Address>::new(), BTreeSet::new());
    let released = reads.iter().filter(|read| read.unread.is_none());
    let released: BTreeSet<_> = released.map(|it| it.instance.change.address.module()).collect();
    for read in reads.iter().filter(|read| read.unread.is_some()) {
        let address = &read.instance.change.address;
        let has_released_sibling = released.contains(&address.module());
        if uses_key && has_released_sibling && read.unread != Some(Unread::RunsSomething) {
            instances.push(address);
        } else {
            modules.insert(address.module());
        }
    }
    if !instances.is_empty() {
        hold::by_key(trial, block, &instances);
    }
    if modules.is_empty() {
        return None;
    }
    let condition = hold::is_in_any(trial, block, &modules);
    Some(hold::gate(trial, block, &condition))
}

/// Leads the block's references to resources through locals, so that `aws_s3_bucket.logs.arn`
/// becomes `local.X.logs.arn`. `locals` has those added so far, by resource.
fn refer_through_locals(
    trial: &mut Trial,
    block: &Block,
    module: &Module,
    locals: &mut HashMap<Span, String>,
) {
    let arguments = block.settings().chain(block.repetition());
    for expr in arguments.flat_map(|argument| argument.value.descendants()) {
        if let (Kind::Traversal(first_word, _), [kind, name, ..]) =
            (&expr.kind, &expr.reference()[..])
            && let Some(resource) = module.block(&format!("{kind}.{name}"))
            && resource.kind == BlockKind::Resource
        {
            let value = format!("{{ \"{name}\" = {kind}.{name} }}");
            let local =
                locals.entry(resource.span).or_insert_with(|| trial.local(block.header, &value));
            trial.replace(first_word.span, local);
        }
    }
}

/// Removes the block's preconditions and postconditions. With one, a read waits for all that is
/// upstream of it.
fn drop_conditions(trial: &mut Trial, block: &Block) {
    let Some(lifecycle) = block.value("lifecycle") else { return };
    for conditions in ["precondition", "postcondition"].iter().filter_map(|it| lifecycle.field(it))
    {
        match &conditions.kind {
            Kind::Blocks(blocks) => blocks.iter().for_each(|it| trial.replace(it.span, "")),
            _ => trial.replace(conditions.span, "[]"),
        }
    }
}
