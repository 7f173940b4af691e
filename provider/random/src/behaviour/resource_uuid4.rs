use provider_runtime::{ContextOf, Import, Resource, Result};
use uuid::Builder;

use crate::generated::resource_uuid4::Uuid4;
use crate::{draw, uuids};

impl Resource for Uuid4 {
    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let uuid = Builder::from_random_bytes(draw::array()).into_uuid();
        self.result = uuid.to_string().into();
        self.id = self.result.clone();
        Ok(())
    }
}

impl Import for Uuid4 {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let uuid = uuids::parse(id)?.to_string();
        Ok(Self { id: uuid.clone().into(), result: uuid.into(), ..Self::default() })
    }
}
