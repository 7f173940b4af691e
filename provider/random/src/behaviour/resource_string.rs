use provider_runtime::{
    Attr, ContextOf, Described, Import, Resource, Result, StoredState, Upgrade,
};

use crate::characters::recipe;
use crate::generated::resource_string::StringResource;
use crate::stored_characters::{Digits, keeps_result, length_of};

impl Resource for StringResource {
    fn validate(&self) -> Result<()> {
        let digits = Digits::new(&self.numeric, &self.number)?;
        let mut recipe = recipe!(self);
        recipe.numeric.allowed = &digits.numeric;
        recipe.validate()
    }

    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        Digits { numeric: self.numeric, number: self.number } =
            Digits::new(&config.numeric, &config.number)?;
        if prior.is_some_and(|prior| keeps_result(&prior.override_special, &self.override_special))
        {
            context.waive_replace(Self::OVERRIDE_SPECIAL);
        }
        Ok(())
    }

    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        self.result = recipe!(self).draw()?.into();
        self.id = self.result.clone();
        Ok(())
    }
}

impl Import for StringResource {
    fn import(text: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        Self { id: text.into(), result: text.into(), ..Self::default() }.completed()
    }
}

impl Upgrade for StringResource {
    fn upgrade(stored: StoredState) -> Result<Self> {
        stored.read::<Self>()?.completed()
    }
}

impl StringResource {
    /// Fills in what an import, or an older version, leaves out.
    fn completed(mut self) -> Result<Self> {
        if self.length.is_null() {
            self.length = length_of(self.result.get()?);
        }
        Digits { numeric: self.numeric, number: self.number } =
            Digits::new(&Attr::Null, &self.number)?;
        self.with_defaults()
    }
}
