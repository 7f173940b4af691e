use provider_runtime::{ContextOf, Resource, Result, Value};

use crate::generated::resource_is_known::IsKnown;
use crate::question::Question;

impl Resource for IsKnown {
    fn plan(
        &mut self,
        config: &Self,
        _: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        let Self { value, guid_seed, proposed_unknown, result } = config;
        let question = Question { value, guid_seed, proposed_unknown, asserted: result };
        self.result = question.answer::<Self>(Value::is_known, context)?;
        Ok(())
    }
}
