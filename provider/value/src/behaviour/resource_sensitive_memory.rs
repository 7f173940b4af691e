use provider_runtime::{Attr, ContextOf, Resource, Result, Value};

use crate::generated::resource_sensitive_memory::SensitiveMemory;
use crate::last_known;

impl Resource for SensitiveMemory {
    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        let is_a_users_own = config.facts.is_null();
        if is_a_users_own {
            // The rules have done all there is to do. The module's attributes stay empty.
            self.pending = config.pending.clone();
            self.source = Attr::Null;
            self.stand_in = Value::default();
            return Ok(());
        }

        let (planned, warning) = last_known::resource::plan(config, prior)?;
        *self = planned;
        if let Some(warning) = warning {
            context.report(warning);
        }
        Ok(())
    }
}
