//! Identities into and out of messages, and the calls that are about nothing else.

use plugin_proto::provider as proto;

use super::Instance;
use super::values::{decode, encode};
use crate::behaviour::{Call, StoredState};
use crate::diagnostic::Result;
use crate::registry::ResourceType;
use crate::schema::{Identity, Mode};
use crate::value::Value;
use crate::wire::type_json;

impl Instance {
    pub fn identity_schemas(&self) -> proto::IdentitySchemasResponse {
        let identities = self.provider.resources.values().filter_map(|resource| {
            Some((resource.schema.name.to_owned(), describe(resource.schema.identity.as_ref()?)))
        });
        proto::IdentitySchemasResponse { identities: identities.collect() }
    }

    pub fn upgrade_identity(
        &self,
        request: proto::UpgradeRequest,
        _: &mut Call,
    ) -> Result<proto::UpgradeIdentityResponse> {
        let resource = self.provider.resources.find(&request.type_name)?;
        // State from before the resource had an identity comes with version 0 and no text.
        let json = request.state.map(|stored| stored.json).filter(|json| !json.is_empty());
        let json = json.as_deref().unwrap_or(b"{}");
        let stored = StoredState::new(&request.type_name, request.version, json)?;
        let identity = message(resource, &resource.upgrade_identity(stored)?)?;
        Ok(proto::UpgradeIdentityResponse { identity, ..Default::default() })
    }
}

/// The identity that a state has, if it has one.
pub fn of(resource: &ResourceType, state: &Value) -> Result<Option<proto::Identity>> {
    match resource.schema.identity.as_ref().and_then(|identity| identity.within(state)) {
        Some(identity) => message(resource, &identity),
        None => Ok(None),
    }
}

/// Fails if the CLI holds an identity, and `state` has another.
pub fn check_kept(
    resource: &ResourceType,
    held: Option<proto::Identity>,
    state: &Value,
) -> Result<()> {
    match (&resource.schema.identity, held) {
        (Some(identity), Some(held)) => identity.check_kept(&value(resource, held)?, state),
        _ => Ok(()),
    }
}

pub fn value(resource: &ResourceType, identity: proto::Identity) -> Result<Value> {
    decode("identity", identity.value, &resource.identity()?.body.ty)
}

pub fn message(resource: &ResourceType, identity: &Value) -> Result<Option<proto::Identity>> {
    Ok(Some(proto::Identity { value: encode(identity, &resource.identity()?.body.ty)? }))
}

fn describe(identity: &Identity) -> proto::IdentitySchema {
    let parts = identity.body.attributes.iter().map(|part| proto::identity_schema::Attribute {
        name: part.name.into(),
        r#type: type_json::encode(&part.ty()).into(),
        required: part.mode == Mode::Required,
        optional: part.mode != Mode::Required,
        description: part.description.into(),
    });
    proto::IdentitySchema { version: identity.version, attributes: parts.collect() }
}
