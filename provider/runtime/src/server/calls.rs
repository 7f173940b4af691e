//! Each request as values for the life cycle, and its result as a response.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use plugin_proto::provider as proto;

use super::{describe, panics};
use crate::behaviour::{AnySession, Call};
use crate::diagnostic::{Diagnostic, Result, Severity};
use crate::lifecycle::{self, WriteOnly};
use crate::registry::{Change, Provider};
use crate::schema::Schema;
use crate::value::{Type, Value};
use crate::wire::{json, msgpack};

/// A provider and the configuration that one CLI gave it.
#[derive(Clone)]
pub struct Instance {
    provider: Arc<Provider>,
    session: Arc<Mutex<Option<AnySession>>>,
    stopping: Arc<AtomicBool>,
}

impl Instance {
    pub fn new(provider: Arc<Provider>) -> Self {
        Self { provider, session: Arc::default(), stopping: Arc::default() }
    }

    pub fn provider(&self) -> &Provider {
        &self.provider
    }

    pub fn call(&self) -> Call {
        let session = self.session.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Call { session, stopping: self.stopping.clone(), ..Call::default() }
    }

    pub fn stop(&self) {
        self.stopping.store(true, Ordering::Relaxed);
    }

    pub fn validate_provider(
        &self,
        request: proto::ValidateProviderRequest,
        call: &mut Call,
    ) -> Result<proto::ValidateProviderResponse> {
        validate(&self.provider.schema, request.config, WriteOnly::Unsupported, None, call)?;
        Ok(Default::default())
    }

    pub fn validate_resource(
        &self,
        request: proto::ValidateRequest,
        call: &mut Call,
    ) -> Result<proto::DiagnosticsResponse> {
        let resource = self.provider.resource(&request.type_name)?;
        let write_only = match request.capabilities {
            Some(cli) if cli.write_only_attributes_allowed => WriteOnly::Supported,
            _ => WriteOnly::Unsupported,
        };
        let hook = resource.hooks.as_ref().map(|hooks| hooks.validate);
        validate(&resource.schema, request.config, write_only, hook, call)?;
        Ok(Default::default())
    }

    pub fn validate_data_source(
        &self,
        request: proto::ValidateRequest,
        call: &mut Call,
    ) -> Result<proto::DiagnosticsResponse> {
        let data_source = self.provider.data_source(&request.type_name)?;
        let hook = data_source.hooks.as_ref().map(|hooks| hooks.validate);
        validate(&data_source.schema, request.config, WriteOnly::Unsupported, hook, call)?;
        Ok(Default::default())
    }

    pub fn configure(
        &self,
        request: proto::ConfigureRequest,
        _: &mut Call,
    ) -> Result<proto::DiagnosticsResponse> {
        log::debug!("configuring {} {}", self.provider.binary_name(), self.provider.version);
        let body = &self.provider.schema.body;
        let config = decode("configuration", request.config, &body.ty)?;
        let session = (self.provider.configure)(lifecycle::with_defaults(body, config))?;
        *self.session.lock().unwrap_or_else(PoisonError::into_inner) = Some(session);
        Ok(Default::default())
    }

    pub fn upgrade(
        &self,
        request: proto::UpgradeRequest,
        _: &mut Call,
    ) -> Result<proto::StateResponse> {
        let resource = self.provider.resource(&request.type_name)?;
        let state = resource.upgrade(&stored_json(request.state)?.json, request.version)?;
        state_response(&state, &resource.schema)
    }

    pub fn take_over(
        &self,
        request: proto::MoveRequest,
        _: &mut Call,
    ) -> Result<proto::StateResponse> {
        let resource = self.provider.resource(&request.target_type_name)?;
        let stored = stored_json(request.source_state)?;
        let state =
            resource.take_over(&request.source_type_name, &stored.json, request.source_version)?;
        state_response(&state, &resource.schema)
    }

    pub fn import(
        &self,
        request: proto::ImportRequest,
        call: &mut Call,
    ) -> Result<proto::ImportResponse> {
        let resource = self.provider.resource(&request.type_name)?;
        self.read_meta(None, call)?;
        let state = encode(&resource.import(&request.id, call)?, &resource.schema.body.ty)?;
        let imported = proto::import_response::Imported { type_name: request.type_name, state };
        Ok(proto::ImportResponse { resources: vec![imported], ..Default::default() })
    }

    pub fn read(
        &self,
        request: proto::ReadRequest,
        call: &mut Call,
    ) -> Result<proto::StateResponse> {
        let resource = self.provider.resource(&request.type_name)?;
        self.read_meta(request.provider_meta, call)?;
        let state = decode("state", request.state, &resource.schema.body.ty)?;
        state_response(&resource.read(state, call)?, &resource.schema)
    }

    pub fn plan(
        &self,
        request: proto::PlanRequest,
        call: &mut Call,
    ) -> Result<proto::PlanResponse> {
        let resource = self.provider.resource(&request.type_name)?;
        log::debug!("planning a {}", request.type_name);
        let ty = &resource.schema.body.ty;
        if decode("proposed state", request.proposed_state, ty)?.is_null() {
            let planned_state = encode(&Value::Null(ty.clone()), ty)?;
            return Ok(proto::PlanResponse { planned_state, ..Default::default() });
        }
        self.read_meta(request.provider_meta, call)?;
        // The second half of a replacement gets the first half's bytes as `prior_private`. They
        // cannot be stale ones from state, because no response puts any there.
        let is_second_half = request.planned_private.is_empty();
        let carried = if is_second_half { request.prior_private } else { request.planned_private };
        call.reply.plan_bytes =
            request.capabilities.filter(|cli| cli.store_planned_private).map(|_| carried);

        let prior = decode("state", request.prior_state, ty)?;
        let plan = resource.plan(prior, decode("configuration", request.config, ty)?, call)?;
        Ok(proto::PlanResponse {
            planned_state: encode(&plan.state, ty)?,
            requires_replace: plan.requires_replace.iter().map(describe::path).collect(),
            planned_private: call.reply.plan_bytes.take().unwrap_or_default(),
            ..Default::default()
        })
    }

    /// After an error the response has no state, and the CLI keeps the one it had.
    pub fn apply(
        &self,
        request: proto::ApplyRequest,
        call: &mut Call,
    ) -> Result<proto::ApplyResponse> {
        let resource = self.provider.resource(&request.type_name)?;
        log::debug!("applying a {}", request.type_name);
        self.read_meta(request.provider_meta, call)?;
        let ty = &resource.schema.body.ty;
        let change = Change {
            prior: decode("state", request.prior_state, ty)?,
            config: decode("configuration", request.config, ty)?,
            planned: decode("planned state", request.planned_state, ty)?,
        };
        Ok(proto::ApplyResponse {
            state: encode(&resource.apply(change, call)?, ty)?,
            ..Default::default()
        })
    }

    pub fn read_data_source(
        &self,
        request: proto::ReadDataRequest,
        call: &mut Call,
    ) -> Result<proto::StateResponse> {
        let data_source = self.provider.data_source(&request.type_name)?;
        log::debug!("reading a {}", request.type_name);
        self.read_meta(request.provider_meta, call)?;
        let config = decode("configuration", request.config, &data_source.schema.body.ty)?;
        state_response(&data_source.read(&config, call)?, &data_source.schema)
    }

    pub fn call_function(&self, request: proto::CallRequest) -> proto::CallResponse {
        let function = self.provider.function(&request.name);
        let outcome = panics::catch(|| {
            let function = function.clone()?;
            let arguments =
                request.arguments.into_iter().enumerate().map(|(position, argument)| {
                    let parameter = function.parameter(position)?;
                    decode("argument", Some(argument), &parameter.ty)
                        .map_err(|error| error.at(parameter.name))
                });
            encode(
                &function.invoke(arguments.collect::<Result<_>>()?)?,
                &function.signature.returns,
            )
        });
        match outcome {
            Ok(result) => proto::CallResponse { result, error: None },
            Err(error) => {
                let position = function.ok().and_then(|function| function.position(&error.path));
                // The CLI adds the full stop.
                let text = format!("{}: {}", error.summary, error.detail.trim_end_matches('.'));
                let error =
                    proto::call_response::Error { text, argument: position.map(|at| at as i64) };
                proto::CallResponse { result: None, error: Some(error) }
            }
        }
    }

    /// No call validates `provider_meta`, so each call that uses it does.
    fn read_meta(&self, meta: Option<proto::DynamicValue>, call: &mut Call) -> Result<()> {
        const EMPTY_MAP: &[u8] = &[0x80];
        let schema = &self.provider.meta_schema;
        let meta = decode(
            "provider_meta",
            meta.filter(|meta| meta.msgpack != EMPTY_MAP),
            &schema.body.ty,
        )?;
        for found in lifecycle::validate(schema, &meta, WriteOnly::Unsupported) {
            let detail = format!("In provider_meta: {}", found.detail);
            let found = Diagnostic { detail, path: Default::default(), ..found };
            match found.severity {
                Severity::Error => return Err(found),
                Severity::Warning => call.reply.diagnostics.push(found),
            }
        }
        call.meta = lifecycle::with_defaults(&schema.body, meta);
        Ok(())
    }
}

fn validate(
    schema: &Schema,
    config: Option<proto::DynamicValue>,
    write_only: WriteOnly,
    hook: Option<fn(Value) -> Result<()>>,
    call: &mut Call,
) -> Result<()> {
    let config = decode("configuration", config, &schema.body.ty)?;
    call.reply.diagnostics = lifecycle::validate(schema, &config, write_only);
    let is_sound = call.reply.diagnostics.iter().all(|found| found.severity != Severity::Error);
    hook.filter(|_| is_sound).map_or(Ok(()), |hook| hook(config))
}

/// A value that is absent or empty is a null: OpenTofu sends null arguments that way.
fn decode(what: &str, value: Option<proto::DynamicValue>, ty: &Type) -> Result<Value> {
    let decoded = match value.unwrap_or_default() {
        value if !value.msgpack.is_empty() => msgpack::decode(&value.msgpack, ty),
        value if !value.json.is_empty() => json::decode(&value.json, ty),
        _ => Ok(Value::Null(ty.clone())),
    };
    decoded.map_err(|error| Diagnostic::unreadable(what, error))
}

fn encode(value: &Value, ty: &Type) -> Result<Option<proto::DynamicValue>> {
    let bytes = msgpack::encode(value, ty).map_err(|error| {
        Diagnostic::bug(format!("A result does not fit its schema: {error}.")).at(error.path)
    })?;
    Ok(Some(proto::DynamicValue { msgpack: bytes.into(), ..Default::default() }))
}

fn state_response(state: &Value, schema: &Schema) -> Result<proto::StateResponse> {
    Ok(proto::StateResponse { state: encode(state, &schema.body.ty)?, ..Default::default() })
}

fn stored_json(state: Option<proto::RawState>) -> Result<proto::RawState> {
    let state = state.unwrap_or_default();
    if state.json.is_empty() && !state.flatmap.is_empty() {
        return Err(Diagnostic::error(
            "State is from Terraform 0.11",
            "Apply once with the provider that wrote this state, which converts it, and then switch.",
        ));
    }
    Ok(state)
}
