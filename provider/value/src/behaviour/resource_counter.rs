use provider_runtime::{ContextOf, Import, Resource, Result};

use crate::generated::resource_counter::Counter;
use crate::imported;

/// Far from where adding one would overflow, and exact in any tool that reads the state as JSON.
const MAX_IMPORTED: i64 = 1_000_000_000_000_000;

impl Resource for Counter {
    fn plan(
        &mut self,
        _: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        if let Some(prior) = prior
            && imported::awaits_triggers(context.private)?
        {
            self.result = prior.result.clone();
        }
        Ok(())
    }

    fn update(&mut self, _: &Self, context: &mut ContextOf<Self>) -> Result<()> {
        imported::take_triggers(context.private, &self.triggers);
        Ok(())
    }
}

impl Import for Counter {
    fn import(id: &str, context: &mut ContextOf<Self>) -> Result<Self> {
        let Ok(count @ 0..=MAX_IMPORTED) = id.parse() else {
            let detail = format!("The id is the count: a whole number from 0 to {MAX_IMPORTED}.");
            return Err(imported::invalid_id(detail));
        };
        imported::mark(context.private)?;
        Ok(Self { result: count.into(), ..Self::default() })
    }
}
