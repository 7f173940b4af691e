use base64::prelude::{BASE64_STANDARD, Engine};
use provider_runtime::{ContextOf, Diagnostic, Import, Resource, Result};

use crate::generated::resource_bytes::Bytes;
use crate::{base64_ids, draw};

impl Resource for Bytes {
    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let bytes = draw::bytes(usize::try_from(*self.length.get()?)?);
        self.base64 = BASE64_STANDARD.encode(&bytes).into();
        self.hex = hex::encode(&bytes).into();
        Ok(())
    }
}

impl Import for Bytes {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let Some(bytes) = base64_ids::decode_standard(id) else {
            let detail = "Give the bytes in standard base64, with its `=` padding.";
            return Err(Diagnostic::error("Invalid id to import", detail));
        };
        Ok(Self {
            length: i64::try_from(bytes.len())?.into(),
            base64: id.into(),
            hex: hex::encode(&bytes).into(),
            ..Self::default()
        })
    }
}
