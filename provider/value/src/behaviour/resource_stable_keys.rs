use std::collections::HashSet;

use provider_runtime::{Attr, ContextOf, Number, Resource, Result};

use crate::generated::resource_stable_keys::StableKeys;
use crate::stable_keys::{Element, Slot, assign};

impl Resource for StableKeys {
    fn plan(&mut self, _: &Self, prior: Option<&Self>, _: &mut ContextOf<Self>) -> Result<()> {
        // The other arguments change once the unknowns have resolved, which is no reason to update.
        if let Some(prior) = prior
            && self.digests == prior.digests
            && self.unknown_at_plan.get()?.is_empty()
        {
            *self = prior.clone();
            return Ok(());
        }
        let slots = match prior {
            Some(prior) => prior.slots()?,
            None => Vec::new(),
        };
        let keys = assign(&slots, &self.elements()?);
        self.keys = Attr::Known(keys.into_iter().map(Attr::Known).collect());
        Ok(())
    }
}

impl StableKeys {
    fn slots(&self) -> Result<Vec<Slot<'_>>> {
        let mut slots = Vec::new();
        for (digest, key) in self.digests.get()?.iter().zip(self.keys.get()?) {
            slots.push(Slot { digest: digest.get()?, key: key.get()? });
        }
        Ok(slots)
    }

    /// The elements as the plan saw them, at apply too.
    fn elements(&self) -> Result<Vec<Element<'_>>> {
        let mut unknown_at_plan = HashSet::new();
        for position in self.unknown_at_plan.get()? {
            unknown_at_plan.extend(Number::to_i64(position.get()?));
        }
        let mut elements = Vec::new();
        for (position, digest) in (0..).zip(self.digests.get()?) {
            let digest = if unknown_at_plan.contains(&position) {
                None
            } else {
                Some(digest.get()?.as_str())
            };
            elements.push(Element { digest, preferred_key: self.preferred_key(position)? });
        }
        Ok(elements)
    }

    fn preferred_key(&self, position: i64) -> Result<Option<&str>> {
        if self.preferred_keys.is_null() {
            return Ok(None);
        }
        match self.preferred_keys.get()?.get(&position.to_string()) {
            Some(key) => Ok(Some(key.get()?)),
            None => Ok(None),
        }
    }
}
