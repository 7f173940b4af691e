//! Making the trial's plan, and deciding whether it can be trusted.

use anyhow::Result;

use super::reads::{Reads, runs_something};
use super::report::Placeholder;
use super::request::Request;
use super::{early, preview};
use crate::address::Address;
use crate::plan::{Action, Plan};
use crate::source::BlockKind;
use crate::terraform::Planned;
use crate::trial::Trial;

pub enum Attempt {
    NothingToRead,
    /// The trial has a plan, which ends early where a read has failed.
    Made(Box<Planned>),
    /// The trial could not be made or cannot be trusted, for this reason.
    Abandoned(String),
}

pub fn attempt(
    request: &Request,
    plan: &Plan,
    placeholders: &[Placeholder],
    reads: &Reads,
) -> Result<Attempt> {
    if reads.values().all(|read| read.unread.is_some()) {
        return Ok(Attempt::NothingToRead);
    }
    let mut trial = Trial::new(request.cli, request.configuration);
    if let Some(address) = ephemeral_that_runs(&trial, request.never_read) {
        return Ok(Attempt::Abandoned(format!("a trial could open {address}")));
    }
    placeholders.iter().for_each(|it| preview::stand_in(&mut trial, &it.address));
    if let Err(error) = early::read_early(&mut trial, reads) {
        return Ok(Attempt::Abandoned(error.to_string()));
    }
    // The apply replaces them even if that is needless, and what uses the new objects does change.
    let replaced = plan.changes.iter().filter(|change| change.action() == Action::Replace);
    let options = request.options.clone().with_each("replace", replaced.map(|it| &it.address));
    let tried = trial.plan(&options)?;

    let is_held = |address: &&Address| reads.get(address).is_some_and(|it| it.unread.is_some());
    if let Some(address) = tried.reads.iter().find(is_held) {
        return Ok(Attempt::Abandoned(format!("the trial could not hold back {address}")));
    }
    if tried.plan.as_ref().is_none_or(|plan| plan.changes.is_empty()) {
        // The text of an error is left out, since a provider may quote a secret in it.
        let file = tried.errors.iter().find_map(|error| error.range.as_ref());
        let file = file.map(|range| format!(" in {}", range.filename)).unwrap_or_default();
        return Ok(Attempt::Abandoned(format!("the trial plan fails{file}")));
    }
    Ok(Attempt::Made(Box::new(tried)))
}

/// An ephemeral resource that runs something, if there is one. A plan does not list the ephemeral
/// resources that it puts off, so a trial cannot hold them back.
fn ephemeral_that_runs(trial: &Trial, never_read: &[String]) -> Option<Address> {
    trial.modules().into_iter().find_map(|(module, tree)| {
        let mut blocks = tree.module.blocks_of(BlockKind::Ephemeral);
        let block = blocks.find(|block| runs_something(&block.labels[0], never_read))?;
        Some(module.join(&block.name(), None))
    })
}
