//! Each request as values for the life cycle, and its result as a response.

mod action;
mod data_source;
mod deferral;
mod ephemeral;
mod function;
mod identity;
mod list;
mod private;
mod resource;
mod session;
mod size;
mod state;
mod validate;
mod values;

use std::sync::Arc;

use plugin_proto::provider as proto;
pub use size::MAX_MESSAGE_BYTES;

use self::ephemeral::Renewals;
use self::session::{Session, SessionSlot};
use self::values::decode;
use crate::behaviour::{Call, Scope, Stop};
use crate::diagnostic::{Result, Severity};
use crate::lifecycle::{self, WriteOnly};
use crate::registry::Provider;
use crate::value::Path;

/// A provider and the configuration that one CLI gave it.
#[derive(Clone)]
pub struct Instance {
    provider: Arc<Provider>,
    session: Arc<SessionSlot>,
    renewals: Arc<Renewals>,
    stop: Arc<Stop>,
}

impl Instance {
    pub fn new(provider: Arc<Provider>) -> Self {
        Self { provider, session: Arc::default(), renewals: Arc::default(), stop: Arc::default() }
    }

    pub fn provider(&self) -> &Provider {
        &self.provider
    }

    pub fn call(&self) -> Call {
        let mut call = Call { stop: self.stop.clone(), ..Call::default() };
        match self.session.lock().clone() {
            Some(Session::Ready(session)) => call.session = Some(session),
            Some(Session::Unconfigured(why)) => call.unconfigured = Some(why),
            None => {}
        }
        call
    }

    pub fn scope(&self, call: &'static str, type_name: Option<&str>) -> Scope {
        Scope::new(call, type_name, self.stop.clone())
    }

    pub fn stop(&self) {
        self.stop.request();
        log::debug!("stopping, as the CLI asked");
    }

    pub fn configure(
        &self,
        request: proto::ConfigureRequest,
        _: &mut Call,
    ) -> Result<proto::DiagnosticsResponse> {
        log::debug!("configuring {} {}", self.provider.binary_name(), self.provider.version);
        let body = &self.provider.schema.body;
        let config = decode("configuration", request.config, &body.ty)?;
        let session = Session::start(&self.provider, lifecycle::with_defaults(body, config))?;
        *self.session.lock() = Some(session);
        Ok(Default::default())
    }

    /// Validates `provider_meta` and gives it to the call. No call validates `provider_meta`, so
    /// each call that uses it does.
    fn read_meta(&self, meta: Option<proto::DynamicValue>, call: &mut Call) -> Result<()> {
        /// How some CLIs say that the module has no such block.
        const EMPTY_MAP: &[u8] = &[0x80];
        let schema = &self.provider.meta_schema;
        let meta = meta.filter(|meta| meta.msgpack != EMPTY_MAP);
        let meta = decode("provider_meta", meta, &schema.body.ty)?;
        for mut found in lifecycle::validate(schema, &meta, WriteOnly::Unsupported) {
            found.detail = format!("In provider_meta: {}", found.detail);
            // The CLI would look for the path in the resource's block.
            found.path = Path::default();
            match found.severity {
                Severity::Error => return Err(found),
                Severity::Warning => call.reply.report(found),
            }
        }
        call.meta = lifecycle::with_defaults(&schema.body, meta);
        Ok(())
    }
}
