//! What `value_is_known` and `value_is_fully_known` share: they differ only in their test.

use provider_runtime::{Attr, Described, Diagnostic, Result, Value};

use crate::carry::{Carrier, Context};
use crate::generated::resource_is_known::IsKnown;

pub struct Question<'a> {
    pub value: &'a Value,
    pub guid_seed: &'a Attr<String>,
    pub proposed_unknown: &'a Value,
    /// The `result` of the configuration.
    pub asserted: &'a Attr<bool>,
}

impl Question<'_> {
    /// At plan, tests the value and sends the answer on. At apply, gives the answer that was sent.
    pub fn answer<R: Described>(
        self,
        test: fn(&Value) -> bool,
        context: &mut Context,
    ) -> Result<Attr<bool>> {
        let carrier = Carrier::new::<R>(self.guid_seed, context)?;
        let answer = if !self.proposed_unknown.is_fully_known() {
            let answer = test(self.value);
            // A plan that is going to fail must not overwrite the record of one that was saved.
            self.check_assertion(answer)?;
            carrier.send(Some(answer))?;
            answer
        } else if !self.value.is_fully_known() {
            return Err(no_answer("`value` is still unknown, so this is no apply"));
        } else {
            let answer = carrier.receive()?.map_err(|why| no_answer(&why))?;
            let answer = answer.ok_or_else(|| no_answer("the plan record holds no answer"))?;
            self.check_assertion(answer)?;
            answer
        };
        // The plan has to repeat an assertion that is itself still unknown.
        Ok(if self.asserted.is_unknown() { self.asserted.clone() } else { answer.into() })
    }

    fn check_assertion(&self, answer: bool) -> Result<()> {
        if self.asserted.known().is_none_or(|asserted| *asserted == answer) {
            return Ok(());
        }
        let detail = format!(
            "The answer at plan is {answer}, and `result` in the configuration asserts the opposite. \
             Remove `result` to take the answer as it comes."
        );
        Err(Diagnostic::error("Assertion failed", detail).at(IsKnown::RESULT))
    }
}

fn no_answer(why: &str) -> Diagnostic {
    let detail = format!(
        "`proposed_unknown` is known, which means apply, but {why}. There are two likely causes.\n\n\
         1. The wiring. `proposed_unknown` must be unknown in every plan: set it to the `value` of a \
         value_unknown_proposer.\n\n\
         2. The plan was made elsewhere, or its record was used up or lost. Bring the plan's .terraform \
         folder along or set `plan_record_dir` to a folder that plan and apply share, select the plan's \
         workspace, and give each provider alias its own `guid_seed_addition`. Then plan again."
    );
    Diagnostic::error("No answer from the plan", detail).at(IsKnown::PROPOSED_UNKNOWN)
}
