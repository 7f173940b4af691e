//! The calls that only some providers have: those of identities, list resources and actions.
//! Nothing refers to them but [`Provider::serve_extension`], so the linker drops them from the
//! rest.

use std::convert::Infallible;

use hyper::body::Incoming;
use plugin_proto::extension::provider_server::{self, ProviderServer};
use plugin_proto::{extension, provider as proto};
use tonic::body::Body;
use tonic::codegen::{BoxFuture, Service};
use tonic::{Request, Response};

use super::calls::{Instance, MAX_MESSAGE_BYTES};
use super::endpoint::{Answer, Endpoint, unary};
use super::stream::{self, Event, Events, Sender};
use super::{describe, panics};
use crate::behaviour::Call;
use crate::diagnostic::Result;
use crate::registry::Provider;

type Route = fn(Endpoint, hyper::Request<Incoming>) -> BoxFuture<hyper::Response<Body>, Infallible>;

impl Provider {
    /// Serves identities, list resources and actions. Without this, a CLI is told that their calls
    /// are not implemented.
    pub fn serve_extension(&mut self) {
        let route: Route = |endpoint, request| {
            ProviderServer::new(endpoint).max_decoding_message_size(MAX_MESSAGE_BYTES).call(request)
        };
        self.extension = Some(Box::new(route));
    }
}

/// What serves the request with this path, if it is one of these calls and the provider has them.
pub fn route(provider: &Provider, path: &str) -> Option<Route> {
    let route = provider.extension.as_ref()?.downcast_ref()?;
    let (_, call) = path.rsplit_once('/')?;
    extension::CALLS.contains(&call).then_some(*route)
}

#[tonic::async_trait]
impl provider_server::Provider for Endpoint {
    type ListResourceStream = Events<proto::ListEvent>;
    type InvokeActionStream = Events<proto::ActionEvent>;

    async fn get_resource_identity_schemas(
        &self,
        _: Request<proto::Nothing>,
    ) -> Answer<proto::IdentitySchemasResponse> {
        Ok(Response::new(self.instance.identity_schemas()))
    }

    async fn upgrade_resource_identity(
        &self,
        request: Request<proto::UpgradeRequest>,
    ) -> Answer<proto::UpgradeIdentityResponse> {
        unary!(self, upgrade_resource_identity(request.type_name) => upgrade_identity)
    }

    async fn validate_list_resource_config(
        &self,
        request: Request<proto::BlockRequest>,
    ) -> Answer<proto::DiagnosticsResponse> {
        unary!(self, validate_list_resource_config(request.type_name) => validate_list)
    }

    async fn list_resource(
        &self,
        request: Request<proto::ListRequest>,
    ) -> Answer<Self::ListResourceStream> {
        let request = request.into_inner();
        self.stream("list_resource", &request.type_name.clone(), request, Instance::list)
    }

    async fn validate_action_config(
        &self,
        request: Request<proto::BlockRequest>,
    ) -> Answer<proto::DiagnosticsResponse> {
        unary!(self, validate_action_config(request.type_name) => validate_action)
    }

    async fn plan_action(
        &self,
        request: Request<proto::ActionRequest>,
    ) -> Answer<proto::PlanActionResponse> {
        unary!(self, plan_action(request.type_name) => plan_action)
    }

    async fn invoke_action(
        &self,
        request: Request<proto::ActionRequest>,
    ) -> Answer<Self::InvokeActionStream> {
        let request = request.into_inner();
        self.stream("invoke_action", &request.type_name.clone(), request, Instance::invoke_action)
    }
}

impl Endpoint {
    /// Answers at once with the events that `handle` goes on to send, and then its diagnostics.
    fn stream<Q: Send + 'static, E: Event + Clone>(
        &self,
        rpc: &'static str,
        type_name: &str,
        request: Q,
        handle: fn(&Instance, Q, Sender<E>, &mut Call) -> Result<()>,
    ) -> Answer<Events<E>> {
        let (sender, events) = stream::channel();
        let instance = self.instance.clone();
        let scope = instance.scope(rpc, Some(type_name));
        tokio::task::spawn_blocking(move || {
            let _entered = scope.enter();
            let mut call = instance.call();
            if let Err(reason) =
                panics::catch(|| handle(&instance, request, sender.clone(), &mut call))
            {
                call.reply.fail(reason);
            }
            let diagnostics = call.reply.diagnostics.into_iter().map(describe::diagnostic);
            if let Some(last) = E::last(diagnostics.collect()) {
                _ = sender.send(last);
            }
            log::debug!("the stream has ended");
        });
        Ok(Response::new(events))
    }
}
