use std::collections::HashSet;

use provider_runtime::{Attr, ContextOf, Resource, Result};

use crate::generated::resource_stable_keys::StableKeys;
use crate::stable_keys::{Element, Positional, Slot, assign, by_position, guess_warning, mismatch};

impl Resource for StableKeys {
    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        // The other arguments change once the unknowns have resolved, which is no reason to update.
        if let Some(prior) = prior
            && config.digests == prior.digests
            && config.digest_by_position == prior.digest_by_position
            && config.positions_unknown_at_plan()?.is_empty()
        {
            *self = prior.clone();
            return Ok(());
        }

        let slots = prior.map(Self::slots).transpose()?.unwrap_or_default();
        let assigned = assign(&slots, &config.elements()?);
        if let Some(guess) = &assigned.guess {
            context.report(guess_warning(guess, &assigned.keys));
        }
        self.guessed = assigned.guess.is_some().into();
        self.had_keys = (!slots.is_empty()).into();
        if config.digest_by_position.is_null() {
            self.keys = Attr::Known(assigned.keys.into_iter().map(Attr::Known).collect());
            self.key_by_position = Attr::Null;
        } else {
            self.keys = Attr::Null;
            self.key_by_position = by_position(assigned.keys).into();
        }
        Ok(())
    }
}

impl StableKeys {
    pub fn given_digests(&self) -> Positional<'_> {
        Positional {
            list: (Self::DIGESTS, &self.digests),
            map: (Self::DIGEST_BY_POSITION, &self.digest_by_position),
        }
    }

    pub fn assigned_keys(&self) -> Positional<'_> {
        Positional {
            list: (Self::KEYS, &self.keys),
            map: (Self::KEY_BY_POSITION, &self.key_by_position),
        }
    }

    /// The elements whose digests are known, which in state is all of them.
    pub fn slots(&self) -> Result<Vec<Slot<'_>>> {
        let pairs = self.given_digests().read()?.into_iter().zip(self.assigned_keys().read()?);
        Ok(pairs.filter_map(|(digest, key)| Some(Slot { digest: digest?, key: key? })).collect())
    }

    /// The elements as the plan saw them, at apply too.
    fn elements(&self) -> Result<Vec<Element<'_>>> {
        let unknown_at_plan = self.positions_unknown_at_plan()?;
        let mut elements = Vec::new();
        for (position, digest) in self.given_digests().read()?.into_iter().enumerate() {
            let was_unknown = unknown_at_plan.contains(&position);
            if digest.is_none() && !was_unknown {
                let problem = format!("must list {position}, since that digest is unknown");
                return Err(mismatch(self.name_of_unknown_positions(), &problem));
            }
            elements.push(Element {
                digest: digest.filter(|_| !was_unknown),
                preferred_key: self.preferred_key(position)?,
            });
        }
        Ok(elements)
    }

    fn positions_unknown_at_plan(&self) -> Result<HashSet<usize>> {
        let positions = match (&self.unknown_positions, &self.unknown_at_plan) {
            (Attr::Known(line), _) => line.split_whitespace().map(|it| it.parse().ok()).collect(),
            (_, Attr::Known(list)) => {
                list.iter().map(|it| usize::try_from(it.known()?.to_i64()?).ok()).collect()
            }
            _ => None,
        };
        positions.ok_or_else(|| {
            let problem = "must hold whole numbers from 0 up that are known at plan";
            mismatch(self.name_of_unknown_positions(), problem)
        })
    }

    fn name_of_unknown_positions(&self) -> &'static str {
        if self.unknown_positions.is_null() {
            Self::UNKNOWN_AT_PLAN
        } else {
            Self::UNKNOWN_POSITIONS
        }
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
