//! How a [`Memory`] lies in the attributes of `value_sensitive_memory`.
//!
//! It cannot have a resource type of its own. Released modules name this one, and OpenTofu 1.9
//! cannot move state to another.

use provider_runtime::{Attr, Diagnostic, Result, Value};

use super::Marked;
use super::decision::Decision;
use super::memory::{Memory, Run};
use super::records::{open, seal};
use crate::generated::function_last_known_answer::LastKnownAnswerInputsMemory;
use crate::generated::resource_sensitive_memory::SensitiveMemory;

/// The planned state, and a warning to give with it.
pub fn plan(
    config: &SensitiveMemory,
    prior: Option<&SensitiveMemory>,
) -> Result<(SensitiveMemory, Option<Diagnostic>)> {
    let remembered: Attr<Marked> = match prior {
        Some(prior) => open(prior.result.clone())?,
        None => Attr::Null,
    };
    let run = Run {
        value: &config.value,
        facts: &open(config.facts.clone())?,
        pinned: &open(config.snapshot.clone())?,
        remembered: remembered.known(),
    };
    // `facts` is partly unknown in every plan, which is no reason to update.
    if let Some(prior) = prior
        && has_caught_up(prior)
        && run.is_settled()
    {
        return Ok((prior.clone(), None));
    }

    let memory = run.plan();
    let warning = run.warning(&memory);
    let planned = SensitiveMemory {
        source: memory.decision.word().into(),
        stand_in: memory.stand_in.map(seal).unwrap_or_default(),
        result: seal(memory.remembered),
        pending: memory.is_behind,
        // It would keep a secret that was rotated.
        previous: Value::default(),
        ..config.clone()
    };
    Ok((planned, warning))
}

/// False for state from version 0.6, which has no `facts` and is updated once.
fn has_caught_up(state: &SensitiveMemory) -> bool {
    state.pending == Attr::Known(false) && !state.facts.is_null()
}

/// `None` if the resource is neither planned nor in state.
pub fn read(resource: Attr<LastKnownAnswerInputsMemory>) -> Result<Option<Memory>> {
    let resource = match resource {
        Attr::Known(resource) if !resource.source.is_unknown() => resource,
        _ => return Ok(None),
    };
    let remembered: Attr<Marked> = open(resource.result)?;
    let decision = match resource.source.known().and_then(|word| Decision::from_word(word)) {
        Some(decision) => decision,
        // Version 0.6 stored no decision.
        None if remembered.is_null() => Decision::UseInitial,
        None => Decision::UseMemory,
    };
    let stand_in = match open(resource.stand_in)? {
        Attr::Known(stand_in) => Some(stand_in),
        Attr::Null | Attr::Unknown(_) => None,
    };
    Ok(Some(Memory { decision, stand_in, remembered, is_behind: resource.pending }))
}
