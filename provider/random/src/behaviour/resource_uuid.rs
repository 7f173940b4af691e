use provider_runtime::{ContextOf, Import, Resource, Result};
use uuid::Builder;
use uuid::fmt::Hyphenated;

use crate::generated::resource_uuid::Uuid;
use crate::{draw, uuids};

impl Resource for Uuid {
    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let uuid = Builder::from_bytes(draw::array()).into_uuid();
        self.result = uuid.to_string().into();
        self.id = self.result.clone();
        Ok(())
    }
}

impl Import for Uuid {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let uuid = id.parse::<Hyphenated>().map_err(|_| uuids::invalid_id())?.to_string();
        Ok(Self { id: uuid.clone().into(), result: uuid.into(), ..Self::default() })
    }
}
