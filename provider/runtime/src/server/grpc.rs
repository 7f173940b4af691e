//! gRPC over one connection: routes each request to the method that answers it.

use std::time::Duration;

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
use tonic::{Request, Response};

use super::calls::{Instance, MAX_MESSAGE_BYTES};
use super::endpoint::{Answer, Endpoint, unary};
use super::{describe, extension};

impl Endpoint {
    /// Serves a connection to its end, and notifies `shutdown` if it asked for one.
    pub async fn serve(
        self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        shutdown: &Notify,
    ) {
        let last_call = self.last_call.clone();
        let provider =
            ProviderServer::new(self.clone()).max_decoding_message_size(MAX_MESSAGE_BYTES);
        let controller = GrpcControllerServer::new(self.clone());
        let route =
            hyper::service::service_fn(move |request: hyper::Request<hyper::body::Incoming>| {
                let path = request.uri().path();
                if path.contains(grpc_controller_server::SERVICE_NAME) {
                    controller.clone().call(request)
                } else if let Some(route) = extension::route(self.instance.provider(), path) {
                    route(self.clone(), request)
                } else {
                    provider.clone().call(request)
                }
            });
        let mut server = http2::Builder::new(TokioExecutor::new());
        // The CLI's -parallelism is the only limit on calls at once.
        server.max_concurrent_streams(None).auto_date_header(false);
        let mut connection = server.serve_connection(TokioIo::new(stream), route);
        tokio::select! {
            biased;
            () = last_call.notified() => {
                // The CLI hangs up once it has the answer, and kills a process that sent none.
                _ = tokio::time::timeout(Duration::from_millis(100), connection).await;
                shutdown.notify_one();
            }
            ended = &mut connection => log::debug!("a connection ended: {ended:?}"),
        }
    }
}

/// Implements the service. The calls listed have diagnostics, and go to the `Instance` method
/// named.
macro_rules! provider_service {
    ($($rpc:ident($request:ident $(. $name:ident)?) -> $response:ident => $method:ident;)*) => {
        #[tonic::async_trait]
        impl Provider for Endpoint {
            $(async fn $rpc(&self, request: Request<proto::$request>) -> Answer<proto::$response> {
                unary!(self, $rpc(request $(. $name)?) => $method)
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
                let scope = self.instance.scope("call_function", Some(&request.get_ref().name));
                self.on_own_thread(|instance| {
                    let _entered = scope.enter();
                    instance.call_function(request.into_inner())
                }).await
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
    validate_resource_config(ValidateRequest.type_name) -> DiagnosticsResponse => validate_resource;
    validate_data_resource_config(ValidateRequest.type_name) -> DiagnosticsResponse => validate_data_source;
    configure_provider(ConfigureRequest) -> DiagnosticsResponse => configure;
    upgrade_resource_state(UpgradeRequest.type_name) -> StateResponse => upgrade;
    move_resource_state(MoveRequest.target_type_name) -> InstanceResponse => move_state;
    import_resource_state(ImportRequest.type_name) -> ImportResponse => import;
    read_resource(ReadRequest.type_name) -> ReadResponse => read;
    plan_resource_change(PlanRequest.type_name) -> PlanResponse => plan;
    apply_resource_change(ApplyRequest.type_name) -> ApplyResponse => apply;
    read_data_source(ReadDataRequest.type_name) -> ReadDataResponse => read_data_source;
    validate_ephemeral_resource_config(ValidateRequest.type_name) -> DiagnosticsResponse => validate_ephemeral;
    open_ephemeral_resource(OpenRequest.type_name) -> OpenResponse => open;
    renew_ephemeral_resource(OpenedRequest.type_name) -> RenewResponse => renew;
    close_ephemeral_resource(OpenedRequest.type_name) -> DiagnosticsResponse => close;
}

#[tonic::async_trait]
impl GrpcController for Endpoint {
    async fn shutdown(&self, _: Request<controller::Nothing>) -> Answer<controller::Nothing> {
        self.last_call.notify_one();
        Ok(Response::new(controller::Nothing {}))
    }
}
