use provider_runtime::{ContextOf, Resource, Result};

use crate::carry::{self, Carrier};
use crate::generated::resource_is_fully_known::IsFullyKnown;
use crate::question::Question;

impl Resource for IsFullyKnown {
    fn plan(
        &mut self,
        config: &Self,
        _: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        let question = Question {
            value: &config.value,
            answer_now: config.value.is_fully_known(),
            proposed_unknown: &config.proposed_unknown,
            asserted: &config.result,
        };
        self.result = question.answer(Carrier::new::<Self>(&config.guid_seed, context)?)?;
        Ok(())
    }

    fn delete(self, context: &mut ContextOf<Self>) -> Result<()> {
        carry::discard::<Self>(&self.guid_seed, context);
        Ok(())
    }
}
