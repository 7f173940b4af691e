use provider_runtime::{Attr, Diagnostic, Function, Result, Value};

use crate::generated::function_last_known_answer::{
    LastKnownAnswer, LastKnownAnswerInputsMemory, LastKnownAnswerOutput,
    LastKnownAnswerOutputWarnings,
};
use crate::last_known::Marked;
use crate::last_known::answer::{Answer, Memory, take_apart};
use crate::last_known::records::{Basis, Facts, Source, open};

impl Function for LastKnownAnswer {
    fn call(self) -> Result<LastKnownAnswerOutput> {
        let given = self.inputs.get()?;
        let facts: Attr<Facts> = open(&given.facts)?;
        let facts = facts.get()?;
        let pinned = open(&given.snapshot)?;
        let basis = Basis::of(facts, &pinned);
        if pinned.is_null() && basis != Basis::Value {
            return Err(Diagnostic::error(
                "Do not mock the value provider",
                "It needs no credentials, and last_known cannot follow an unknown value without it.",
            ));
        }

        let memory = read_memory(&given.memory)?;
        let warnings = memory.warning(basis).map(|warning| {
            Attr::Known(LastKnownAnswerOutputWarnings {
                summary: warning.summary.into(),
                detail: warning.detail.into(),
            })
        });

        let answer = memory.answer(basis, facts.has_initial);
        let pending = answer != Answer::Value;
        let mut stand_in = Marked::plain(Value::default());
        let choice = match answer {
            Answer::Value => "value".into(),
            Answer::Initial => "initial".into(),
            Answer::Unknown => Attr::unknown(),
            Answer::StandIn(marked) => {
                stand_in = marked;
                "stand_in".into()
            }
        };
        Ok(LastKnownAnswerOutput {
            choice,
            pending: pending.into(),
            stand_in: take_apart(stand_in),
            warnings: Attr::Known(warnings.into_iter().collect()),
        })
    }
}

fn read_memory(resource: &Attr<LastKnownAnswerInputsMemory>) -> Result<Memory> {
    let Some(resource) = resource.known() else {
        return Ok(Memory::absent());
    };
    let source = match &resource.source {
        Attr::Known(word) => Source::from_word(word).into(),
        Attr::Unknown(_) => Attr::unknown(),
        Attr::Null => Attr::Null,
    };
    Ok(Memory {
        source,
        stand_in: open(&resource.stand_in)?,
        remembered: open(&resource.result)?,
        pending: resource.pending.clone(),
    })
}
