//! The call that reads a data source.

use plugin_proto::provider as proto;

use super::Instance;
use super::deferral::deferral;
use super::values::{decode, encode};
use crate::behaviour::Call;
use crate::diagnostic::Result;
use crate::value::Value;

impl Instance {
    pub fn read_data_source(
        &self,
        request: proto::ReadDataRequest,
        call: &mut Call,
    ) -> Result<proto::ReadDataResponse> {
        let data_source = self.provider.data_sources.find(&request.type_name)?;
        log::debug!("reading a {}", request.type_name);
        let ty = &data_source.schema.body.ty;
        if let deferred @ Some(_) = deferral(call, request.capabilities) {
            let state = encode(&Value::unknown(ty.clone()), ty)?;
            return Ok(proto::ReadDataResponse { state, deferred, ..Default::default() });
        }
        self.read_meta(request.provider_meta, call)?;
        let state = data_source.read(&decode("configuration", request.config, ty)?, call)?;
        Ok(proto::ReadDataResponse { state: encode(&state, ty)?, ..Default::default() })
    }
}
