//! What `value_is_known` and `value_is_fully_known` share: they differ only in their test.

use provider_runtime::{Attr, Diagnostic, Result, Value};

use crate::carry::{Answer, Carrier, Received};

// Both resources have these attributes.
const PROPOSED_UNKNOWN: &str = "proposed_unknown";
const RESULT: &str = "result";

pub struct Question<'a> {
    pub value: &'a Value,
    /// What the resource's test says at this moment.
    pub answer_now: bool,
    pub proposed_unknown: &'a Value,
    /// The `result` of the configuration.
    pub asserted: &'a Attr<bool>,
}

impl Question<'_> {
    /// At plan, sends the answer on. At apply, gives the answer that was sent.
    pub fn answer(self, carrier: Carrier<'_>) -> Result<Attr<bool>> {
        let is_plan = !self.proposed_unknown.is_fully_known();
        let answer = if is_plan {
            // A plan that is going to fail must not overwrite the record of one that was saved.
            self.check_assertion(self.answer_now)?;
            carrier.send(Answer::Told(self.answer_now), self.proposed_unknown)?;
            self.answer_now
        } else {
            let answer = self.receive(carrier)?;
            self.check_assertion(answer)?;
            answer
        };
        // The plan has to repeat an assertion that is itself still unknown.
        Ok(if self.asserted.is_unknown() { self.asserted.clone() } else { answer.into() })
    }

    fn receive(&self, carrier: Carrier<'_>) -> Result<bool> {
        if !self.value.is_fully_known() {
            return Err(no_answer("`value` is still unknown, so this is no apply"));
        }
        match carrier.receive()? {
            Received::Answer(Answer::Told(answer)) => Ok(answer),
            Received::Answer(Answer::CouldNotTell) => {
                Err(no_answer("the plan record holds no answer"))
            }
            Received::Nothing { why } => Err(no_answer(&why)),
        }
    }

    fn check_assertion(&self, answer: bool) -> Result<()> {
        if self.asserted.known().is_none_or(|asserted| *asserted == answer) {
            return Ok(());
        }
        let detail = format!(
            "The answer at plan is {answer}, and `result` in the configuration asserts the opposite. \
             Remove `result` to take the answer as it comes. If you did not set it, take it out of \
             `ignore_changes`, which makes the last answer an assertion."
        );
        Err(Diagnostic::error("Assertion failed", detail).at(RESULT))
    }
}

fn no_answer(why: &str) -> Diagnostic {
    let detail = format!(
        "`proposed_unknown` is known, which means apply, but {why}. These are the likely causes.\n\n\
         1. The wiring. `proposed_unknown` must be unknown in every plan: set it to the `value` of a \
         value_unknown_proposer, and keep it out of `ignore_changes`, which must not be `all`.\n\n\
         2. The plan was made elsewhere, or its record was lost. Bring the plan's .terraform folder \
         along or set `plan_record_dir` to a folder that plan and apply share, and select the plan's \
         workspace. Then plan again.\n\n\
         3. Something else with the same seed used the record up: another provider alias, or a test \
         `run` block with `parallel = true`. Give each its own `guid_seed_addition` or `guid_seed`."
    );
    Diagnostic::error("No answer from the plan", detail).at(PROPOSED_UNKNOWN)
}
