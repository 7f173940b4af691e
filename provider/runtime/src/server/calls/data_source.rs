//! The call that reads a data source.

use plugin_proto::provider as proto;

use super::Instance;
use super::values::{decode, encode};
use crate::behaviour::Call;
use crate::diagnostic::Result;

impl Instance {
    pub fn read_data_source(
        &self,
        request: proto::ReadDataRequest,
        call: &mut Call,
    ) -> Result<proto::StateResponse> {
        let data_source = self.provider.data_source(&request.type_name)?;
        log::debug!("reading a {}", request.type_name);
        let ty = &data_source.schema.body.ty;
        self.read_meta(request.provider_meta, call)?;
        let state = data_source.read(&decode("configuration", request.config, ty)?, call)?;
        Ok(proto::StateResponse { state: encode(&state, ty)?, ..Default::default() })
    }
}
