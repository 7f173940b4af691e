//! gRPC over one connection: routes each request to a thread, and adds its diagnostics to the response.

use std::sync::Arc;

use hyper::server::conn::http2;
use hyper_util::rt::{TokioExecutor, TokioIo};
use plugin_proto::controller::grpc_controller_server::{
    self, GrpcController, GrpcControllerServer,
};
use plugin_proto::provider::provider_server::{Provider, ProviderServer};
use plugin_proto::{controller, provider as proto};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::Notify;
use tonic::codegen::Service;
use tonic::{Request, Response, Status};

use super::calls::Instance;
use super::{describe, panics};
use crate::behaviour::Call;
use crate::diagnostic::Result;

/// As in Go providers. One request holds a value up to three times.
const MAX_MESSAGE_BYTES: usize = 256 << 20;

#[derive(Clone)]
pub struct Endpoint {
    instance: Instance,
    shutdown: Arc<Notify>,
}

impl Endpoint {
    pub fn new(instance: Instance, shutdown: Arc<Notify>) -> Self {
        Self { instance, shutdown }
    }

    pub async fn serve(self, stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) {
        let provider =
            ProviderServer::new(self.clone()).max_decoding_message_size(MAX_MESSAGE_BYTES);
        let controller = GrpcControllerServer::new(self);
        let route =
            hyper::service::service_fn(move |request: hyper::Request<hyper::body::Incoming>| {
                if request.uri().path().contains(grpc_controller_server::SERVICE_NAME) {
                    controller.clone().call(request)
                } else {
                    provider.clone().call(request)
                }
            });
        let mut server = http2::Builder::new(TokioExecutor::new());
        // The CLI's -parallelism is the only limit on calls at once.
        server.max_concurrent_streams(None).auto_date_header(false);
        if let Err(error) = server.serve_connection(TokioIo::new(stream), route).await {
            log::debug!("a connection ended: {error}");
        }
    }

    async fn answer<Q: Send + 'static, A: Default + Send + 'static>(
        &self,
        request: Request<Q>,
        handle: fn(&Instance, Q, &mut Call) -> Result<A>,
        diagnostics: fn(&mut A) -> &mut Vec<proto::Diagnostic>,
    ) -> Answer<A> {
        self.on_own_thread(move |instance| {
            let mut call = instance.call();
            let outcome = panics::catch(|| handle(instance, request.into_inner(), &mut call));
            let mut response = outcome.unwrap_or_else(|error| {
                call.reply.diagnostics.push(error);
                A::default()
            });
            diagnostics(&mut response)
                .extend(call.reply.diagnostics.into_iter().map(describe::diagnostic));
            response
        })
        .await
    }

    async fn on_own_thread<A: Send + 'static>(
        &self,
        work: impl FnOnce(&Instance) -> A + Send + 'static,
    ) -> Answer<A> {
        let instance = self.instance.clone();
        let response = tokio::task::spawn_blocking(move || work(&instance)).await;
        response.map(Response::new).map_err(|_| Status::internal("the call was cut short"))
    }
}

type Answer<A> = std::result::Result<Response<A>, Status>;

/// Implements the service. The calls listed have diagnostics, and go to the `Instance` method named.
macro_rules! provider_service {
    ($($rpc:ident($request:ident) -> $response:ident => $method:ident;)*) => {
        #[tonic::async_trait]
        impl Provider for Endpoint {
            $(async fn $rpc(&self, request: Request<proto::$request>) -> Answer<proto::$response> {
                log::trace!(stringify!($rpc));
                self.answer(request, Instance::$method, |response| &mut response.diagnostics).await
            })*

            async fn get_metadata(&self, _: Request<proto::Nothing>) -> Answer<proto::MetadataResponse> {
                Ok(Response::new(describe::metadata(self.instance.provider())))
            }

            async fn get_provider_schema(&self, _: Request<proto::Nothing>) -> Answer<proto::SchemaResponse> {
                Ok(Response::new(describe::provider(self.instance.provider())))
            }

            async fn get_functions(&self, _: Request<proto::Nothing>) -> Answer<proto::FunctionsResponse> {
                let functions = describe::functions(self.instance.provider());
                Ok(Response::new(proto::FunctionsResponse { functions }))
            }

            async fn call_function(&self, request: Request<proto::CallRequest>) -> Answer<proto::CallResponse> {
                self.on_own_thread(|instance| instance.call_function(request.into_inner())).await
            }

            async fn stop_provider(&self, _: Request<proto::Nothing>) -> Answer<proto::Nothing> {
                self.instance.stop();
                Ok(Response::new(proto::Nothing {}))
            }
        }
    };
}

provider_service! {
    validate_provider_config(ValidateProviderRequest) -> ValidateProviderResponse => validate_provider;
    validate_resource_config(ValidateRequest) -> DiagnosticsResponse => validate_resource;
    validate_data_resource_config(ValidateRequest) -> DiagnosticsResponse => validate_data_source;
    configure_provider(ConfigureRequest) -> DiagnosticsResponse => configure;
    upgrade_resource_state(UpgradeRequest) -> StateResponse => upgrade;
    move_resource_state(MoveRequest) -> StateResponse => take_over;
    import_resource_state(ImportRequest) -> ImportResponse => import;
    read_resource(ReadRequest) -> StateResponse => read;
    plan_resource_change(PlanRequest) -> PlanResponse => plan;
    apply_resource_change(ApplyRequest) -> ApplyResponse => apply;
    read_data_source(ReadDataRequest) -> StateResponse => read_data_source;
}

#[tonic::async_trait]
impl GrpcController for Endpoint {
    /// The process may be gone before this answer is sent. The CLI has to cope with that from Go
    /// providers too, but it then kills the process, so the answer gets a moment's start.
    async fn shutdown(&self, _: Request<controller::Nothing>) -> Answer<controller::Nothing> {
        let shutdown = self.shutdown.clone();
        tokio::spawn(async move {
            tokio::time::sleep(std::time::Duration::from_millis(1)).await;
            shutdown.notify_one();
        });
        Ok(Response::new(controller::Nothing {}))
    }
}
