use provider_runtime::{Attr, ContextOf, Import, Resource, Result};

use crate::generated::resource_static::Static;
use crate::imports;
use crate::timestamp::{Timestamp, set_parts};

impl Resource for Static {
    fn validate(&self) -> Result<()> {
        Timestamp::of(&self.rfc3339, Self::RFC3339).map(drop)
    }

    fn plan(
        &mut self,
        _: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        match prior {
            None if self.rfc3339.known().is_some() => self.fill()?,
            Some(prior) if imports::drops_no_trigger(&prior.triggers, &self.triggers) => {
                context.waive_replace(Self::TRIGGERS);
            }
            None | Some(_) => {}
        }
        Ok(())
    }

    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        if self.rfc3339.is_unknown() {
            self.rfc3339 = Timestamp::now()?.into();
        }
        self.fill()
    }
}

impl Import for Static {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let rfc3339 = Attr::from(Timestamp::parse(id)?);
        let mut imported = Self { rfc3339, triggers: imports::no_triggers(), ..Self::default() };
        imported.fill()?;
        Ok(imported)
    }
}

impl Static {
    fn fill(&mut self) -> Result<()> {
        let timestamp = Timestamp::parse(self.rfc3339.get()?)?;
        self.id = self.rfc3339.clone();
        self.unix = timestamp.unix_timestamp().into();
        set_parts!(self, timestamp);
        Ok(())
    }
}
