//! The calls of data sources and ephemeral resources.

use std::time::{SystemTime, UNIX_EPOCH};

use plugin_proto::provider as proto;

use super::values::{decode, encode};
use super::{Instance, private};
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

    pub fn open(
        &self,
        request: proto::OpenRequest,
        call: &mut Call,
    ) -> Result<proto::OpenResponse> {
        let resource = self.provider.ephemeral_resource(&request.type_name)?;
        log::debug!("opening a {}", request.type_name);
        let ty = &resource.schema.body.ty;
        self.read_meta(None, call)?;
        let result = resource.open(&decode("configuration", request.config, ty)?, call)?;
        Ok(proto::OpenResponse {
            result: encode(&result, ty)?,
            renew_at: renew_at(call),
            private: private::encode(&call.private)?,
            ..Default::default()
        })
    }

    pub fn renew(
        &self,
        request: proto::OpenedRequest,
        call: &mut Call,
    ) -> Result<proto::RenewResponse> {
        let resource = self.provider.ephemeral_resource(&request.type_name)?;
        log::debug!("renewing a {}", request.type_name);
        self.read_meta(None, call)?;
        call.private = private::decode(request.private)?;
        resource.renew(call)?;
        Ok(proto::RenewResponse {
            renew_at: renew_at(call),
            private: private::encode(&call.private)?,
            ..Default::default()
        })
    }

    pub fn close(
        &self,
        request: proto::OpenedRequest,
        call: &mut Call,
    ) -> Result<proto::DiagnosticsResponse> {
        let resource = self.provider.ephemeral_resource(&request.type_name)?;
        log::debug!("closing a {}", request.type_name);
        self.read_meta(None, call)?;
        call.private = private::decode(request.private)?;
        resource.close(call)?;
        Ok(Default::default())
    }
}

/// `None` if behaviour asked for no renewal, or for one later than a clock can say.
fn renew_at(call: &Call) -> Option<proto::Timestamp> {
    let due = SystemTime::now().checked_add(call.reply.renew_after?)?;
    let since_epoch = due.duration_since(UNIX_EPOCH).ok()?;
    Some(proto::Timestamp {
        seconds: since_epoch.as_secs().try_into().ok()?,
        nanoseconds: since_epoch.subsec_nanos().try_into().ok()?,
    })
}
