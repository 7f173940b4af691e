use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use num_bigint::BigUint;
use provider_runtime::{ContextOf, Diagnostic, Import, Resource, Result};

use crate::generated::resource_id::Id;
use crate::{base64_ids, draw};

impl Resource for Id {
    /// Promises that each spelling starts with the prefix. Only ASCII follows it, so no accent can
    /// change its last letter.
    fn plan(&mut self, _: &Self, _: Option<&Self>, _: &mut ContextOf<Self>) -> Result<()> {
        let Some(prefix) = self.prefix.known() else { return Ok(()) };
        for spelling in [&mut self.b64_url, &mut self.b64_std, &mut self.hex, &mut self.dec] {
            spelling.refine().whole_prefix(prefix);
        }
        Ok(())
    }

    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let bytes = draw::bytes(usize::try_from(*self.byte_length.get()?)?);
        self.spell(&bytes, &BASE64_URL_SAFE_NO_PAD.encode(&bytes));
        Ok(())
    }
}

impl Import for Id {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let (prefix, encoded) = id.rsplit_once(',').unwrap_or(("", id));
        let Some(bytes) = base64_ids::decode_url_safe(encoded) else {
            let detail = "Give ID or PREFIX,ID, where ID is URL-safe base64 without `=` padding.";
            return Err(Diagnostic::error("Invalid id to import", detail));
        };
        let mut imported =
            Self { byte_length: i64::try_from(bytes.len())?.into(), ..Self::default() };
        if !prefix.is_empty() {
            imported.prefix = prefix.into();
        }
        imported.spell(&bytes, encoded);
        Ok(imported)
    }
}

impl Id {
    fn spell(&mut self, bytes: &[u8], id: &str) {
        let prefix = self.prefix.known().map_or("", String::as_str);
        self.id = id.into();
        self.b64_url = format!("{prefix}{id}").into();
        self.b64_std = format!("{prefix}{}", BASE64_STANDARD.encode(bytes)).into();
        self.hex = format!("{prefix}{}", hex::encode(bytes)).into();
        self.dec = format!("{prefix}{}", BigUint::from_bytes_be(bytes)).into();
    }
}
