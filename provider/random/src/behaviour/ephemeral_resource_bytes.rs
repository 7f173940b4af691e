use base64::prelude::{BASE64_STANDARD, Engine};
use provider_runtime::{ContextOf, EphemeralResource, Result};

use crate::draw;
use crate::generated::ephemeral_resource_bytes::Bytes;

impl EphemeralResource for Bytes {
    fn open(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let bytes = draw::bytes(usize::try_from(*self.length.get()?)?);
        self.base64 = BASE64_STANDARD.encode(&bytes).into();
        self.hex = hex::encode(&bytes).into();
        Ok(())
    }
}
