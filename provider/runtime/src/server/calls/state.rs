//! The calls that bring a resource's state up to date: upgrade, move, import and refresh.

use plugin_proto::provider as proto;

use super::deferral::deferral;
use super::values::{decode, encode};
use super::{Instance, identity, private};
use crate::behaviour::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::lifecycle::RawState;
use crate::value::Value;

impl Instance {
    pub fn upgrade(
        &self,
        request: proto::UpgradeRequest,
        call: &mut Call,
    ) -> Result<proto::StateResponse> {
        let resource = self.provider.resources.find(&request.type_name)?;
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
        let resource = self.provider.resources.find(&request.target_type_name)?;
        call.private = private::decode(request.source_private)?;
        let source = RawState {
            provider_address: &request.source_provider_address,
            type_name: &request.source_type_name,
            version: request.source_version,
            json: json_of(&request.source_state)?,
        };
        let state = resource.move_state(&source, call)?;
        Ok(proto::InstanceResponse {
            state: encode(&state, &resource.schema.body.ty)?,
            private: private::encode(&call.private)?,
            ..Default::default()
        })
    }

    pub fn import(
        &self,
        request: proto::ImportRequest,
        call: &mut Call,
    ) -> Result<proto::ImportResponse> {
        let resource = self.provider.resources.find(&request.type_name)?;
        let ty = &resource.schema.body.ty;
        self.read_meta(None, call)?;
        let deferred = deferral(call, request.capabilities);
        let state = match (&call.unconfigured, request.identity.clone()) {
            _ if deferred.is_some() => Value::unknown(ty.clone()),
            // No refresh would follow to fill the state in.
            (Some(why), _) if resource.hooks.is_some() => return Err(why.refusal()),
            (_, Some(given)) => {
                resource.import_by_identity(&identity::value(resource, given)?, call)?
            }
            (_, None) => resource.import(&request.id, call)?,
        };
        let imported = proto::import_response::Imported {
            type_name: request.type_name,
            state: encode(&state, ty)?,
            private: private::encode(&call.private)?,
            // An id may be an alias, so there only the refresh knows the identity.
            identity: request.identity,
        };
        Ok(proto::ImportResponse { resources: vec![imported], deferred, ..Default::default() })
    }

    pub fn read(
        &self,
        request: proto::ReadRequest,
        call: &mut Call,
    ) -> Result<proto::ReadResponse> {
        let resource = self.provider.resources.find(&request.type_name)?;
        let ty = &resource.schema.body.ty;
        if let deferred @ Some(_) = deferral(call, request.capabilities) {
            let proto::ReadRequest { state, private, identity, .. } = request;
            return Ok(proto::ReadResponse {
                state,
                private,
                identity,
                deferred,
                ..Default::default()
            });
        }
        self.read_meta(request.provider_meta, call)?;
        call.private = private::decode(request.private)?;
        let state = resource.read(decode("state", request.state, ty)?, call)?;
        identity::check_kept(resource, request.identity, &state)?;
        Ok(proto::ReadResponse {
            state: encode(&state, ty)?,
            private: private::encode(&call.private)?,
            identity: identity::of(resource, &state)?,
            ..Default::default()
        })
    }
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
