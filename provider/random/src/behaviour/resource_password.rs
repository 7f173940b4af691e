use provider_runtime::{
    Attr, ContextOf, Described, Import, Resource, Result, StoredState, Upgrade,
};

use crate::characters::recipe;
use crate::generated::resource_password::Password;
use crate::password_hash;
use crate::stored_characters::{Digits, keeps_result, length_of};

impl Resource for Password {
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
        let password = recipe!(self).draw()?;
        self.bcrypt_hash = password_hash::of(&password).into();
        self.result = password.into();
        Ok(())
    }
}

impl Import for Password {
    fn import(password: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let imported = Self {
            id: "none".into(),
            result: password.into(),
            bcrypt_hash: password_hash::of(password).into(),
            ..Self::default()
        };
        imported.completed()
    }
}

impl Upgrade for Password {
    fn upgrade(stored: StoredState) -> Result<Self> {
        let version = stored.version();
        let mut upgraded: Self = stored.read()?;
        let password = upgraded.result.get()?;
        let needs_hash = match upgraded.bcrypt_hash.known() {
            None => true,
            // hashicorp/random 3.4.0 to 3.4.2 stored a hash that is not of the password.
            Some(hash) => version == 2 && !password_hash::matches(hash, password),
        };
        if needs_hash {
            upgraded.bcrypt_hash = password_hash::of(password).into();
        }
        upgraded.completed()
    }
}

impl Password {
    /// Fills in the arguments that an import, or an older version, leaves out.
    fn completed(mut self) -> Result<Self> {
        if self.length.is_null() {
            self.length = length_of(self.result.get()?);
        }
        Digits { numeric: self.numeric, number: self.number } =
            Digits::new(&Attr::Null, &self.number)?;
        self.with_defaults()
    }
}
