use petname::Petnames;
use provider_runtime::{ContextOf, Resource, Result};

use crate::draw::Generator;
use crate::generated::resource_pet::Pet;

impl Resource for Pet {
    fn plan(&mut self, _: &Self, _: Option<&Self>, _: &mut ContextOf<Self>) -> Result<()> {
        let start = self.start();
        // A word follows the separator, and no word starts with an accent.
        if self.separator.is_unknown() {
            self.id.refine().prefix(start);
        } else {
            self.id.refine().whole_prefix(start);
        }
        Ok(())
    }

    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let length = *self.length.get()?;
        let Petnames { adverbs, adjectives, nouns } = Petnames::small();
        let mut generator = Generator::System;
        let mut words = Vec::new();
        for _ in 2..length {
            words.push(generator.choose(&adverbs));
        }
        if length != 1 {
            words.push(generator.choose(&adjectives));
        }
        words.push(generator.choose(&nouns));
        let name = words.join(self.separator.get()?).to_lowercase();
        self.id = (self.start() + &name).into();
        Ok(())
    }
}

impl Pet {
    /// What comes before the first word, as far as it is known.
    fn start(&self) -> String {
        match (self.prefix.known(), self.separator.known()) {
            (Some(prefix), Some(separator)) if !prefix.is_empty() => format!("{prefix}{separator}"),
            (Some(prefix), _) => prefix.clone(),
            (None, _) => String::new(),
        }
    }
}
