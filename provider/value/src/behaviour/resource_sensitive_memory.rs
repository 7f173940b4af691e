use provider_runtime::{ContextOf, Resource, Result, StoredState, Upgrade};

use crate::generated::resource_sensitive_memory::SensitiveMemory;
use crate::last_known;

impl Resource for SensitiveMemory {
    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        let (planned, warning) = last_known::resource::plan(config, prior)?;
        *self = planned;
        if let Some(warning) = warning {
            context.report(warning);
        }
        Ok(())
    }
}

impl Upgrade for SensitiveMemory {
    fn upgrade(stored: StoredState) -> Result<Self> {
        last_known::upgrade::from_version_0(stored)
    }
}
