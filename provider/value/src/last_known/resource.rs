//! How a [`Memory`] lies in the attributes of `value_sensitive_memory`.

use provider_runtime::{Attr, Diagnostic, Result};

use super::Marked;
use super::decision::Decision;
use super::memory::{Memory, Run};
use super::records::{Facts, from_text, require, to_text};
use crate::generated::function_last_known_answer::LastKnownAnswerInputsMemory;
use crate::generated::resource_sensitive_memory::SensitiveMemory;

/// The planned state, and a warning to give with it.
pub fn plan(
    config: &SensitiveMemory,
    prior: Option<&SensitiveMemory>,
) -> Result<(SensitiveMemory, Option<Diagnostic>)> {
    let remembered: Attr<Marked> = match prior {
        Some(prior) => from_text(&prior.result)?,
        None => Attr::Null,
    };
    let run = Run {
        facts: &Facts::from_argument(&config.facts)?,
        value: &from_text(&config.value)?,
        pinned: &from_text(&config.snapshot)?,
        remembered: remembered.known(),
    };
    // `facts` is partly unknown in every plan, which is no reason to update.
    if let Some(prior) = prior
        && prior.pending == Attr::Known(false)
        && run.is_settled()
    {
        return Ok((prior.clone(), None));
    }

    let memory = run.plan();
    let warning = run.warning(&memory);
    let planned = SensitiveMemory {
        decision: memory.decision.word().into(),
        stand_in: stored_form(memory.stand_in.into())?,
        result: stored_form(memory.remembered)?,
        pending: memory.is_behind,
        ..config.clone()
    };
    Ok((planned, warning))
}

/// A value as `result` and `stand_in` hold it.
pub fn stored_form(marked: Attr<Marked>) -> Result<Attr<String>> {
    if marked.is_null() { Ok(Attr::Null) } else { to_text(marked) }
}

/// What the resource holds, or `None` if it is neither planned nor in state.
pub fn read(resource: Attr<LastKnownAnswerInputsMemory>) -> Result<Option<Memory>> {
    let resource = match resource {
        Attr::Known(resource) if !resource.decision.is_unknown() => resource,
        _ => return Ok(None),
    };
    let decision = resource.decision.known().and_then(|word| Decision::from_word(word));
    let stand_in = match from_text(&resource.stand_in)? {
        Attr::Known(stand_in) => Some(stand_in),
        Attr::Null | Attr::Unknown(_) => None,
    };
    Ok(Some(Memory {
        decision: require(decision.into())?,
        stand_in,
        remembered: from_text(&resource.result)?,
        is_behind: resource.pending,
    }))
}
