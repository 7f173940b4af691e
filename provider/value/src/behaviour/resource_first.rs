use provider_runtime::wire::json;
use provider_runtime::{ContextOf, Import, Resource, Result, Type, Value};

use crate::generated::resource_first::First;
use crate::imported;

impl Resource for First {
    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        self.value = config.value.clone();
        self.result = if config.value.is_fully_known() { config.value.clone() } else { unknown() };
        let Some(prior) = prior else { return Ok(()) };

        // Any update here would put off the data sources that read `result`, and so replace what is
        // built on them. The CLI lets a plan keep the stored `value` in place of the configured one.
        // It stays when `triggers` changes too: a plan with unknown `triggers` has to choose a
        // `value` that apply can repeat, whichever way they turn out.
        if !prior.value.is_null() {
            self.value = prior.value.clone();
        }

        let goes_on = config.triggers.is_same_as(&prior.triggers)
            || imported::awaits_triggers(context.private)?;
        if goes_on && !prior.result.is_null() {
            self.result = prior.result.clone();
        } else if !config.triggers.is_fully_known() {
            self.result = unknown();
        }
        Ok(())
    }

    /// A stored null cannot be kept in place of a value, and version 0.7 stored one beside a result.
    fn read(mut self, _: &mut ContextOf<Self>) -> Result<Option<Self>> {
        if self.value.is_null() && !self.result.is_null() {
            self.value = self.result.clone();
        }
        Ok(Some(self))
    }

    fn update(&mut self, _: &Self, context: &mut ContextOf<Self>) -> Result<()> {
        imported::take_triggers(context.private, &self.triggers);
        Ok(())
    }
}

impl Import for First {
    fn import(id: &str, context: &mut ContextOf<Self>) -> Result<Self> {
        let value = json::decode_untyped(id).map_err(|problem| {
            imported::invalid_id(format!(
                "The id is the value as JSON, and {problem}. A string needs its quotes, which \
                 `jsonencode` adds."
            ))
        })?;
        if value.is_null() {
            return Err(imported::invalid_id(
                "A null is never kept, so there is nothing to import.",
            ));
        }
        imported::mark(context.private)?;
        Ok(Self { result: value.clone(), value, ..Self::default() })
    }
}

fn unknown() -> Value {
    Value::unknown(Type::Dynamic)
}
