use std::time::UNIX_EPOCH;

use provider_runtime::{ContextOf, Import, Resource, Result};
use uuid::Builder;

use crate::generated::resource_uuid7::Uuid7;
use crate::{draw, uuids};

impl Resource for Uuid7 {
    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let millis = u64::try_from(UNIX_EPOCH.elapsed()?.as_millis())?;
        let uuid = Builder::from_unix_timestamp_millis(millis, &draw::array()).into_uuid();
        self.result = uuid.to_string().into();
        self.id = self.result.clone();
        Ok(())
    }
}

impl Import for Uuid7 {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let uuid = uuids::parse(id)?.to_string();
        Ok(Self { id: uuid.clone().into(), result: uuid.into(), ..Self::default() })
    }
}
