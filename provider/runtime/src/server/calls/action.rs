//! The calls of actions.

use plugin_proto::provider::{self as proto, action_event};

use super::Instance;
use super::deferral::deferral;
use super::validate::{checked_arguments, validate_arguments};
use crate::behaviour::Call;
use crate::diagnostic::Result;
use crate::server::stream::{Event, Sender};

impl Instance {
    pub fn validate_action(
        &self,
        request: proto::BlockRequest,
        call: &mut Call,
    ) -> Result<proto::DiagnosticsResponse> {
        let action = self.provider.actions.find(&request.type_name)?;
        validate_arguments(&action.schema, request.config, action.hooks.validate, call)?;
        Ok(Default::default())
    }

    pub fn plan_action(
        &self,
        request: proto::ActionRequest,
        call: &mut Call,
    ) -> Result<proto::PlanActionResponse> {
        let action = self.provider.actions.find(&request.type_name)?;
        self.read_meta(None, call)?;
        let config =
            checked_arguments(&action.schema, request.config, action.hooks.validate, call)?;
        if let Some(config) = config {
            action.plan(config, call)?;
        }
        let deferred = deferral(call, request.capabilities);
        Ok(proto::PlanActionResponse { deferred, ..Default::default() })
    }

    pub fn invoke_action(
        &self,
        request: proto::ActionRequest,
        events: Sender<proto::ActionEvent>,
        call: &mut Call,
    ) -> Result<()> {
        let action = self.provider.actions.find(&request.type_name)?;
        log::debug!("invoking a {}", request.type_name);
        self.read_meta(None, call)?;
        call.progress = Some(Box::new(move |message| {
            let progress = action_event::Event::Progress(action_event::Progress { message });
            // Work that has begun goes on, even if nobody hears of it.
            _ = events.send(proto::ActionEvent { event: Some(progress) });
        }));
        match checked_arguments(&action.schema, request.config, action.hooks.validate, call)? {
            Some(config) => action.invoke(config, call),
            None => Ok(()),
        }
    }
}

impl Event for proto::ActionEvent {
    fn last(diagnostics: Vec<proto::Diagnostic>) -> Option<Self> {
        let completed = action_event::Event::Completed(proto::DiagnosticsResponse { diagnostics });
        Some(Self { event: Some(completed) })
    }
}
