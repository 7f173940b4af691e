//! What both gRPC services answer a request with: a thread, a scope, and the call's diagnostics.

use std::sync::Arc;

use plugin_proto::provider as proto;
use tokio::sync::Notify;
use tonic::{Response, Status};

use super::calls::Instance;
use super::{describe, panics};
use crate::behaviour::Call;
use crate::diagnostic::Result;

/// The provider as one connection sees it.
#[derive(Clone)]
pub struct Endpoint {
    pub(super) instance: Instance,
    /// Notified when this connection asks for a shutdown.
    pub(super) last_call: Arc<Notify>,
}

impl Endpoint {
    pub fn new(instance: Instance) -> Self {
        Self { instance, last_call: Arc::default() }
    }

    /// Runs `handle`, and adds what it reports to its response. `type_name` gives the type that
    /// the request is about, if there is one.
    pub(super) async fn answer<Q: Send + 'static, A: Default + Send + 'static>(
        &self,
        rpc: &'static str,
        request: Q,
        type_name: fn(&Q) -> Option<&str>,
        handle: fn(&Instance, Q, &mut Call) -> Result<A>,
        diagnostics: fn(&mut A) -> &mut Vec<proto::Diagnostic>,
    ) -> Answer<A> {
        let is_rules_only = match type_name(&request) {
            Some(name) => !self.instance.provider().has_behaviour_for(name),
            None => false,
        };
        let scope = self.instance.scope(rpc, type_name(&request));
        let work = move |instance: &Instance| {
            let _entered = scope.enter();
            let mut call = instance.call();
            let mut response = match panics::catch(|| handle(instance, request, &mut call)) {
                Ok(response) => response,
                Err(reason) => {
                    call.reply.fail(reason);
                    A::default()
                }
            };
            let reported = call.reply.diagnostics.into_iter().map(describe::diagnostic);
            diagnostics(&mut response).extend(reported);
            response
        };
        // Rules never block, and handing them to a thread would cost more than they do.
        if is_rules_only {
            Ok(Response::new(work(&self.instance)))
        } else {
            self.on_own_thread(work).await
        }
    }

    pub(super) async fn on_own_thread<A: Send + 'static>(
        &self,
        work: impl FnOnce(&Instance) -> A + Send + 'static,
    ) -> Answer<A> {
        let instance = self.instance.clone();
        let response = tokio::task::spawn_blocking(move || work(&instance)).await;
        response.map(Response::new).map_err(|_| Status::internal("the call was cut short"))
    }
}

pub type Answer<A> = std::result::Result<Response<A>, Status>;

/// Answers a call that has one response, with diagnostics, through the `Instance` method named.
macro_rules! unary {
    ($endpoint:ident, $rpc:ident($request:ident $(. $name:ident)?) => $method:ident) => {
        $endpoint.answer(
            stringify!($rpc),
            $request.into_inner(),
            |_request| None$(.or(Some(_request.$name.as_str())))?,
            Instance::$method,
            |response| &mut response.diagnostics,
        ).await
    };
}
pub(super) use unary;
