use provider_runtime::{Attr, Function, Result};

use crate::generated::function_last_known_observe::{
    LastKnownObserve, LastKnownObserveInputs, LastKnownObserveOutput,
};
use crate::last_known::observe::Inputs;
use crate::last_known::records::{require, to_text};
use crate::last_known::{Marked, Secrets};

/// The attribute that marks the module's default for `initial`, and so means "not set". A null
/// cannot mean that, since it is a valid `initial`.
const NOT_SET: &str = "last_known: not set";

impl Function for LastKnownObserve {
    fn call(self) -> Result<LastKnownObserveOutput> {
        let given = require(self.inputs)?;
        let inputs = Inputs {
            value: Marked {
                value: given.value.clone(),
                secrets: Secrets::as_reported(&given.sensitive_entries),
            },
            initial: given.initial(),
            is_waiting: given.is_waiting(),
            per_entry: given.per_entry == Attr::Known(true),
            pass_unknown: given.pass_unknown.clone(),
            tolerate_depends_on: given.tolerate_depends_on.clone(),
            is_plan: given.timestamp.is_unknown(),
        };
        let snapshot = inputs.snapshot();
        Ok(LastKnownObserveOutput {
            reason: snapshot.reason.clone().into(),
            snapshot: to_text(snapshot)?,
            facts: inputs.facts().into_argument(),
            value: to_text(inputs.value.value)?,
        })
    }
}

impl LastKnownObserveInputs {
    fn initial(&self) -> Option<Marked> {
        if self.initial.as_object().is_some_and(|object| object.contains_key(NOT_SET)) {
            return None;
        }
        let is_plain = self.initial_has_secret == Attr::Known(false);
        let secrets = if is_plain { Secrets::None } else { Secrets::Whole };
        Some(Marked { value: self.initial.clone(), secrets })
    }

    fn is_waiting(&self) -> bool {
        match &self.wait_for {
            Attr::Null => false,
            Attr::Unknown(_) => true,
            Attr::Known(flags) => {
                flags.iter().any(|flag| matches!(flag, Attr::Known(true) | Attr::Unknown(_)))
            }
        }
    }
}
