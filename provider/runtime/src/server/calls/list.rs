//! The calls of list resources.

use plugin_proto::provider as proto;

use super::validate::{checked_arguments, validate_arguments};
use super::values::encode;
use super::{Instance, identity};
use crate::behaviour::Call;
use crate::diagnostic::Result;
use crate::lifecycle::{Found, Query};
use crate::server::stream::{Event, Sender};

impl Instance {
    pub fn validate_list(
        &self,
        request: proto::BlockRequest,
        call: &mut Call,
    ) -> Result<proto::DiagnosticsResponse> {
        let list = self.provider.list_resources.find(&request.type_name)?;
        validate_arguments(&list.schema, request.config, list.hooks.validate, call)?;
        Ok(Default::default())
    }

    pub fn list(
        &self,
        request: proto::ListRequest,
        events: Sender<proto::ListEvent>,
        call: &mut Call,
    ) -> Result<()> {
        let list = self.provider.list_resources.find(&request.type_name)?;
        let resource = self.provider.resources.find(&request.type_name)?;
        log::debug!("listing each {}", request.type_name);
        self.read_meta(None, call)?;
        let send = |Found { display_name, identity, state }| {
            let state = state.map(|state| encode(&state, &resource.schema.body.ty));
            events.send(proto::ListEvent {
                identity: identity::message(resource, &identity)?,
                display_name,
                state: state.transpose()?.flatten(),
                ..Default::default()
            })
        };
        let query = Query {
            resource,
            limit: request.limit.max(0).try_into().unwrap_or(usize::MAX),
            wants_attributes: request.include_state,
            send: &send,
        };
        match checked_arguments(&list.schema, request.config, list.hooks.validate, call)? {
            Some(config) => list.list(config, query, call),
            None => Ok(()),
        }
    }
}

impl Event for proto::ListEvent {
    /// The event that ends the stream, if there is anything to report. The CLI would take an empty
    /// event for a result that lacks its identity.
    fn last(diagnostics: Vec<proto::Diagnostic>) -> Option<Self> {
        (!diagnostics.is_empty()).then(|| Self { diagnostics, ..Self::default() })
    }
}
