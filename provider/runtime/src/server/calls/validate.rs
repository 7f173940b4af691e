//! The calls that validate a block.

use plugin_proto::provider as proto;

use super::Instance;
use super::values::decode;
use crate::behaviour::Call;
use crate::diagnostic::{Result, Severity};
use crate::lifecycle::{self, WriteOnly};
use crate::registry::ValidateHook;
use crate::schema::Schema;
use crate::value::Value;

impl Instance {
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
        let resource = self.provider.resources.find(&request.type_name)?;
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
        let data_source = self.provider.data_sources.find(&request.type_name)?;
        let hook = data_source.hooks.as_ref().map(|hooks| hooks.validate);
        validate(&data_source.schema, request.config, WriteOnly::Unsupported, hook, call)?;
        Ok(Default::default())
    }

    pub fn validate_ephemeral(
        &self,
        request: proto::ValidateRequest,
        call: &mut Call,
    ) -> Result<proto::DiagnosticsResponse> {
        let resource = self.provider.ephemeral_resources.find(&request.type_name)?;
        let hook = resource.hooks.as_ref().map(|hooks| hooks.validate);
        validate(&resource.schema, request.config, WriteOnly::Unsupported, hook, call)?;
        Ok(Default::default())
    }
}

fn validate(
    schema: &Schema,
    config: Option<proto::DynamicValue>,
    write_only: WriteOnly,
    hook: Option<ValidateHook>,
    call: &mut Call,
) -> Result<()> {
    let config = decode("configuration", config, &schema.body.ty)?;
    validate_value(schema, config, write_only, hook, call);
    Ok(())
}

/// Validates a list resource or an action, whose `config` block may be absent.
pub fn validate_arguments(
    schema: &Schema,
    config: Option<proto::DynamicValue>,
    hook: ValidateHook,
    call: &mut Call,
) -> Result<Value> {
    let config = decode("configuration", config, &schema.body.ty)?;
    let config = lifecycle::or_empty(&schema.body, config);
    validate_value(schema, config.clone(), WriteOnly::Supported, Some(hook), call);
    Ok(config)
}

/// Validates the arguments again just before they are used, since the CLI may have done so only
/// while some were unknown. `None` if they are refused. Warnings are dropped, since they have been
/// shown already.
pub fn checked_arguments(
    schema: &Schema,
    config: Option<proto::DynamicValue>,
    hook: ValidateHook,
    call: &mut Call,
) -> Result<Option<Value>> {
    let config = validate_arguments(schema, config, hook, call)?;
    call.reply.diagnostics.retain(|found| found.severity == Severity::Error);
    Ok(call.reply.diagnostics.is_empty().then_some(config))
}

fn validate_value(
    schema: &Schema,
    config: Value,
    write_only: WriteOnly,
    hook: Option<ValidateHook>,
    call: &mut Call,
) {
    call.reply.diagnostics = lifecycle::validate(schema, &config, write_only);
    // Behaviour may rely on the schema's constraints.
    if call.reply.has_error() {
        return;
    }
    // Validation has no result to lose, so here a returned warning stays one.
    if let Some(hook) = hook
        && let Err(found) = hook(config)
    {
        call.reply.report(found);
    }
}
