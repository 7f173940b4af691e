use provider_runtime::{Attr, ContextOf, Resource, Result, Value};

use crate::generated::resource_sensitive_memory::SensitiveMemory;
use crate::last_known::Marked;
use crate::last_known::memory::Run;
use crate::last_known::records::{Facts, open, seal};

// The module's memory has to stay a resource of this type, because OpenTofu 1.9 cannot move state
// to another.
impl Resource for SensitiveMemory {
    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        if config.facts.is_null() {
            // Outside the module, the rules have done all there is to do.
            self.pending = config.pending.clone();
            self.source = Attr::Null;
            self.stand_in = Value::default();
            return Ok(());
        }

        let facts: Attr<Facts> = open(&config.facts)?;
        let pinned = open(&config.snapshot)?;
        let remembered: Attr<Marked> = match prior {
            Some(prior) => open(&prior.result)?,
            None => Attr::Null,
        };
        let run = Run {
            value: &config.value,
            facts: facts.get()?,
            pinned: &pinned,
            remembered: remembered.known(),
        };
        // `facts` is partly unknown in every plan, which is no reason to update.
        if let Some(prior) = prior
            && prior.has_caught_up()
            && run.is_settled()
        {
            *self = prior.clone();
            return Ok(());
        }

        let planned = run.plan();
        self.source = planned.source.word().into();
        self.stand_in = planned.stand_in.map(seal).unwrap_or_default();
        self.result = seal(planned.remembered);
        self.pending = planned.pending;
        // It would keep a secret that was rotated.
        self.previous = Value::default();
        if let Some(warning) = planned.warning {
            context.report(warning);
        }
        Ok(())
    }
}

impl SensitiveMemory {
    /// False for state from version 0.6, which has no `facts` and is updated once.
    fn has_caught_up(&self) -> bool {
        self.pending == Attr::Known(false) && !self.facts.is_null()
    }
}
