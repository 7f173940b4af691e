use std::time::Duration;

use provider_runtime::{Attr, ContextOf, Import, Resource, Result};

use crate::generated::resource_sleep::Sleep;
use crate::timestamp::Timestamp;
use crate::{duration, imports};

const ID_FORM: &str = "CREATE_DURATION,DESTROY_DURATION, of which one may be empty";

impl Resource for Sleep {
    fn plan(
        &mut self,
        _: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        if prior.is_some_and(|prior| imports::drops_no_trigger(&prior.triggers, &self.triggers)) {
            context.waive_replace(Self::TRIGGERS);
        }
        Ok(())
    }

    fn create(&mut self, context: &mut ContextOf<Self>) -> Result<()> {
        context.sleep(pause(&self.create_duration, Self::CREATE_DURATION)?)?;
        self.id = Timestamp::now()?.into();
        Ok(())
    }

    fn delete(self, context: &mut ContextOf<Self>) -> Result<()> {
        context.sleep(pause(&self.destroy_duration, Self::DESTROY_DURATION)?)
    }
}

impl Import for Sleep {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let parts = id.split_once(',').filter(|parts| *parts != ("", ""));
        let (create, destroy) = parts.ok_or_else(|| imports::invalid_id(ID_FORM))?;
        let checked = |text: &str| match text {
            "" => Ok(Attr::Null),
            _ => duration::nanoseconds(text).map(|_| Attr::from(text)),
        };
        Ok(Self {
            create_duration: checked(create)?,
            destroy_duration: checked(destroy)?,
            id: Timestamp::now()?.into(),
            triggers: imports::no_triggers(),
        })
    }
}

fn pause(attribute: &Attr<String>, name: &'static str) -> Result<Duration> {
    let Some(text) = attribute.known() else { return Ok(Duration::ZERO) };
    let nanoseconds = duration::nanoseconds(text).map_err(|error| error.at(name))?;
    // An imported one may be negative.
    Ok(Duration::from_nanos(nanoseconds.try_into().unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use provider_runtime::TestContext;

    use super::*;
    use crate::generated::provider::ProviderConfig;

    #[test]
    fn a_delete_pauses_unless_it_is_interrupted() -> Result<()> {
        let pausing = |text: &str| Sleep { destroy_duration: text.into(), ..Sleep::default() };
        let mut test = TestContext::new(ProviderConfig::default())?;
        let start = Instant::now();
        pausing("50ms").delete(&mut test.context())?;
        assert!(start.elapsed() >= Duration::from_millis(50));

        test.interrupt();
        assert!(pausing("1m").delete(&mut test.context()).is_err());
        Ok(())
    }
}
