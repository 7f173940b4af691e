use std::collections::BTreeMap;

use provider_runtime::{Attr, ContextOf, Resource, Result, StoredState, Upgrade};

use crate::generated::resource_stable_keys::StableKeys;
use crate::stable_keys::assign::{Element, Vacated, assign};
use crate::stable_keys::explain::{self, mismatch};
use crate::stable_keys::lists;

impl Resource for StableKeys {
    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        let elements = config.elements()?;
        // The other arguments change once the unknowns have resolved, which is no reason to update.
        if let Some(prior) = prior
            && *config.digests_as_planned() == prior.digests
        {
            *self = Self { refusal: "".into(), ..prior.clone() };
            return Ok(());
        }

        let (digests, keys, next_number) = match prior {
            Some(prior) => (
                prior.digests.get()?.as_str(),
                lists::split_keys(prior.keys.get()?)?,
                *prior.next_number.get()?,
            ),
            None => ("", Vec::new(), 0),
        };
        let vacated = match self.strict {
            Attr::Known(false) => Vacated::IsPassedOn,
            Attr::Known(true) | Attr::Null | Attr::Unknown(_) => Vacated::IsRetired,
        };
        let assigned = assign(&lists::slots(digests, &keys), next_number, &elements, vacated);

        let unknowns = elements.iter().filter(|element| element.digest.is_none()).count();
        let is_unknown_set = self.is_set == true.into() && unknowns > 1;
        self.refusal = match (&assigned.doubt, vacated) {
            _ if is_unknown_set && !keys.is_empty() => explain::UNKNOWN_SET.into(),
            (Some(doubt), Vacated::IsRetired) => explain::refusal(doubt).into(),
            (Some(doubt), Vacated::IsPassedOn) => {
                context.report(explain::guess_warning(doubt, &assigned.keys));
                "".into()
            }
            (None, _) => "".into(),
        };
        self.keys = lists::join_keys(&assigned.keys).into();
        self.next_number = assigned.next_number.into();
        Ok(())
    }
}

impl Upgrade for StableKeys {
    fn upgrade(mut stored: StoredState) -> Result<Self> {
        let digests = take_in_order(&mut stored, "digests", "digest_by_position")?.join(" ");
        let keys = take_in_order(&mut stored, "keys", "key_by_position")?;
        let highest = keys.iter().filter_map(|key| key.parse::<u32>().ok()).max();
        // No argument is null, so that a plan can keep each in place of the configured one.
        Ok(Self {
            digests: digests.into(),
            digests_at_plan: "".into(),
            preferred_keys: BTreeMap::new().into(),
            strict: true.into(),
            is_set: false.into(),
            keys: lists::join_keys(&keys).into(),
            next_number: highest.map_or(0, |highest| i64::from(highest) + 1).into(),
            refusal: "".into(),
        })
    }
}

/// Takes a string for each element out of old state. Release 0.7 stored them as a list, and 0.8 as
/// a map by position.
fn take_in_order(stored: &mut StoredState, list: &str, map: &str) -> Result<Vec<String>> {
    match stored.take::<Option<BTreeMap<usize, String>>>(map)? {
        Some(by_position) => Ok(by_position.into_values().collect()),
        None => stored.take(list),
    }
}

impl StableKeys {
    fn digests_as_planned(&self) -> &Attr<String> {
        if self.digests_at_plan == "".into() { &self.digests } else { &self.digests_at_plan }
    }

    /// The elements as the plan saw them, at apply too.
    fn elements(&self) -> Result<Vec<Element<'_>>> {
        let Attr::Known(digests) = self.digests_as_planned() else {
            return Err(mismatch(Self::DIGESTS_AT_PLAN, "must be known at plan"));
        };
        let mut elements = Vec::new();
        for (position, digest) in lists::split_digests(digests).enumerate() {
            elements.push(Element { digest, preferred_key: self.preferred_key(position)? });
        }
        Ok(elements)
    }

    fn preferred_key(&self, position: usize) -> Result<Option<&str>> {
        let not_known = || mismatch(Self::PREFERRED_KEYS, "must be known at plan");
        let keys = match &self.preferred_keys {
            Attr::Known(keys) => keys,
            Attr::Null => return Ok(None),
            Attr::Unknown(_) => return Err(not_known()),
        };
        match keys.get(&position.to_string()) {
            Some(Attr::Known(key)) => Ok(Some(key)),
            Some(Attr::Null) | None => Ok(None),
            Some(Attr::Unknown(_)) => Err(not_known()),
        }
    }
}
