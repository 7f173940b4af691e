//! The calls that bring a resource's state up to date: upgrade, move, import and refresh.

use plugin_proto::provider as proto;

use super::values::{decode, encode};
use super::{Instance, private};
use crate::behaviour::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::lifecycle::RawState;
use crate::value::{Type, Value};

impl Instance {
    pub fn upgrade(
        &self,
        request: proto::UpgradeRequest,
        call: &mut Call,
    ) -> Result<proto::StateResponse> {
        let resource = self.provider.resource(&request.type_name)?;
        let raw = RawState {
            provider_address: "",
            type_name: &request.type_name,
            version: request.version,
            json: json_of(&request.state)?,
        };
        let state = encode(&resource.upgrade(&raw, call)?, &resource.schema.body.ty)?;
        Ok(proto::StateResponse { state, ..Default::default() })
    }

    pub fn move_state(
        &self,
        request: proto::MoveRequest,
        call: &mut Call,
    ) -> Result<proto::InstanceResponse> {
        let resource = self.provider.resource(&request.target_type_name)?;
        call.private = private::decode(request.source_private)?;
        let source = RawState {
            provider_address: &request.source_provider_address,
            type_name: &request.source_type_name,
            version: request.source_version,
            json: json_of(&request.source_state)?,
        };
        let state = resource.move_state(&source, call)?;
        instance_response(&state, &resource.schema.body.ty, call)
    }

    pub fn import(
        &self,
        request: proto::ImportRequest,
        call: &mut Call,
    ) -> Result<proto::ImportResponse> {
        let resource = self.provider.resource(&request.type_name)?;
        self.read_meta(None, call)?;
        let state = resource.import(&request.id, call)?;
        let imported = proto::import_response::Imported {
            type_name: request.type_name,
            state: encode(&state, &resource.schema.body.ty)?,
            private: private::encode(&call.private)?,
        };
        Ok(proto::ImportResponse { resources: vec![imported], ..Default::default() })
    }

    pub fn read(
        &self,
        request: proto::ReadRequest,
        call: &mut Call,
    ) -> Result<proto::InstanceResponse> {
        let resource = self.provider.resource(&request.type_name)?;
        let ty = &resource.schema.body.ty;
        self.read_meta(request.provider_meta, call)?;
        call.private = private::decode(request.private)?;
        let state = resource.read(decode("state", request.state, ty)?, call)?;
        instance_response(&state, ty, call)
    }
}

fn instance_response(state: &Value, ty: &Type, call: &Call) -> Result<proto::InstanceResponse> {
    Ok(proto::InstanceResponse {
        state: encode(state, ty)?,
        private: private::encode(&call.private)?,
        ..Default::default()
    })
}

fn json_of(state: &Option<proto::RawState>) -> Result<&[u8]> {
    let Some(state) = state else { return Ok(&[]) };
    if state.json.is_empty() && !state.flatmap.is_empty() {
        return Err(Diagnostic::error(
            "State is from Terraform 0.11",
            "Only providers built with HashiCorp's older SDK convert it. Run `apply -refresh-only` \
             once with a release of the original provider from 2021 or earlier, and then switch.",
        ));
    }
    Ok(&state.json)
}
