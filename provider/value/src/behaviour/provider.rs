use provider_runtime::{Configure, Result};

use crate::carry::Session;
use crate::generated::provider::ProviderConfig;

impl Configure for ProviderConfig {
    type Session = Session;

    fn configure(self) -> Result<Session> {
        Ok(Session::new(self))
    }
}
