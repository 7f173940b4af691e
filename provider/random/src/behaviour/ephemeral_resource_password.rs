use provider_runtime::{ContextOf, EphemeralResource, Result};

use crate::characters::recipe;
use crate::generated::ephemeral_resource_password::Password;
use crate::password_hash;

impl EphemeralResource for Password {
    fn validate(&self) -> Result<()> {
        recipe!(self).validate()
    }

    fn open(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let password = recipe!(self).draw()?;
        self.bcrypt_hash = password_hash::of(&password).into();
        self.result = password.into();
        Ok(())
    }
}
