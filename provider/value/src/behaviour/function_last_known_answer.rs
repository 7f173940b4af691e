use provider_runtime::{Attr, Diagnostic, Function, Result, Value};

use crate::generated::function_last_known_answer::{
    LastKnownAnswer, LastKnownAnswerOutput, LastKnownAnswerOutputWarnings,
};
use crate::last_known::answer::Question;
use crate::last_known::decision::{Decision, Sight};
use crate::last_known::records::{Facts, from_text, require};
use crate::last_known::{Marked, explain, pieces, resource};

impl Function for LastKnownAnswer {
    fn call(self) -> Result<LastKnownAnswerOutput> {
        let given = require(self.inputs)?;
        let facts = Facts::from_argument(&given.facts)?;
        let pinned: Attr<_> = from_text(&given.snapshot)?;
        // A mocked provider makes up the pin's result and the memory.
        let memory = if pinned.is_null() {
            if Sight::of(&facts, &pinned) != Sight::Usable {
                return Err(Diagnostic::error(
                    "Do not mock the value provider",
                    "It needs no credentials, and last_known cannot follow an unknown value without it.",
                ));
            }
            None
        } else {
            resource::read(given.memory)?
        };
        let question = Question { facts: &facts, pinned: &pinned, memory: memory.as_ref() };
        let decision = question.decision();
        let stand_in = decision.and_then(|decision| question.stand_in(decision));
        let warning = decision.and_then(|decision| question.warning(decision));

        // The module's name for the expression that it takes as its result.
        let choice = match (decision, stand_in) {
            (None, _) => Attr::unknown(),
            (Some(Decision::UseValue), _) => "value".into(),
            (Some(Decision::UseInitial), None) => "initial".into(),
            (Some(_), _) => "stand_in".into(),
        };
        // A refusal stops every plan but that of a destroy, which needs no instances.
        let stand_in = stand_in.cloned().unwrap_or_else(|| Marked::plain(Value::object([])));
        let warnings = warning.map(|warning| LastKnownAnswerOutputWarnings {
            summary: warning.summary.into(),
            detail: warning.detail.into(),
        });
        Ok(LastKnownAnswerOutput {
            choice,
            pending: (decision != Some(Decision::UseValue)).into(),
            stand_in: pieces::take_apart(stand_in, decision.and_then(explain::refusal)),
            warnings: Attr::Known(warnings.into_iter().map(Attr::Known).collect()),
        })
    }
}
