//! The calls that plan and apply a change of a resource.

use std::mem::take;

use plugin_proto::provider as proto;

use super::deferral::deferral;
use super::private::{self, PrivateBytes};
use super::values::{decode, encode};
use super::{Instance, identity, size};
use crate::behaviour::Call;
use crate::diagnostic::Result;
use crate::registry::{Change, ResourceType};
use crate::server::{describe, panics};
use crate::value::Value;

impl Instance {
    pub fn plan(
        &self,
        request: proto::PlanRequest,
        call: &mut Call,
    ) -> Result<proto::PlanResponse> {
        let resource = self.provider.resources.find(&request.type_name)?;
        log::debug!("planning a {}", request.type_name);
        let ty = &resource.schema.body.ty;
        self.read_meta(request.provider_meta.clone(), call)?;
        let is_destroy = decode("proposed state", request.proposed_state.clone(), ty)?.is_null();
        let prior = decode("state", request.prior_state.clone(), ty)?;
        let deferred = deferral(call, request.capabilities);
        if is_destroy && deferred.is_some() {
            return Ok(proto::PlanResponse {
                planned_state: encode(&Value::Null(ty.clone()), ty)?,
                planned_private: request.prior_private,
                deferred,
                ..Default::default()
            });
        }
        if is_destroy {
            return plan_destroy(resource, prior, request.prior_private, call);
        }

        // The CLI plans a replacement as an update and then as a create, and gives the create the
        // update's bytes as its prior ones. The private state among them is the old instance's.
        let is_create = prior.is_null();
        let prior_bytes = PrivateBytes::decode(request.prior_private.clone())?;
        let mut replaced = None;
        if is_create {
            call.replaced = prior_bytes.is_update.then(|| prior_bytes.private_state.clone());
            replaced = Some(prior_bytes.private_state);
            call.replaces_unchecked = prior_bytes.is_unchecked;
        } else {
            call.private = prior_bytes.private_state;
        }
        if request.capabilities.is_some_and(|cli| cli.store_planned_private) {
            let from_first_plan = PrivateBytes::decode(request.planned_private.clone())?.plan_bytes;
            let is_from_update = is_create && from_first_plan.is_empty();
            call.reply.plan_bytes =
                Some(if is_from_update { prior_bytes.plan_bytes } else { from_first_plan });
        }

        let config = decode("configuration", request.config.clone(), ty)?;
        let plan = resource.plan(prior, config, call)?;
        let is_replacement = !plan.requires_replace.is_empty();
        // The hook that was left out might have waived the replacement, or refused it.
        if let Some(why) = &call.unconfigured
            && (is_replacement && resource.hooks.is_some() && deferred.is_none())
        {
            return Err(why.refusal());
        }
        let kept_identity = request.prior_identity.clone().filter(|_| !is_create);
        if !is_replacement {
            identity::check_kept(resource, kept_identity.clone(), &plan.state)?;
        }
        let private = PrivateBytes {
            private_state: take(&mut call.private),
            replaced,
            is_update: !is_create && resource.hooks.is_some(),
            is_unchecked: call.reply.is_unchecked,
            plan_bytes: call.reply.plan_bytes.take().unwrap_or_default(),
            opening: None,
        };
        let response = proto::PlanResponse {
            planned_state: encode(&plan.state, ty)?,
            requires_replace: plan.requires_replace.iter().map(describe::path).collect(),
            planned_private: private.encode()?,
            planned_identity: identity::of(resource, &plan.state)?.or(kept_identity),
            deferred,
            ..Default::default()
        };
        // A replacement is judged when it is planned again as a create.
        if !is_replacement {
            size::check_later_requests(resource, plan.state, request, &response)?;
        }
        Ok(response)
    }

    /// Creates, updates or deletes an instance. A response with an error and no state makes the CLI
    /// keep the state that it had.
    pub fn apply(
        &self,
        request: proto::ApplyRequest,
        call: &mut Call,
    ) -> Result<proto::ApplyResponse> {
        let resource = self.provider.resources.find(&request.type_name)?;
        log::debug!("applying a {}", request.type_name);
        let ty = &resource.schema.body.ty;
        self.read_meta(request.provider_meta, call)?;
        let change = Change {
            prior: decode("state", request.prior_state, ty)?,
            config: decode("configuration", request.config, ty)?,
            planned: decode("planned state", request.planned_state, ty)?,
        };
        let planned_bytes = PrivateBytes::decode(request.planned_private)?;
        call.private = match planned_bytes.replaced {
            Some(replaced) if change.planned.is_null() => replaced,
            _ => planned_bytes.private_state,
        };

        let state = match panics::catch(|| resource.apply(change, call)) {
            Ok(state) => state,
            Err(reason) => {
                let Some(partial) = resource.partial_state(call) else { return Err(reason) };
                call.reply.fail(reason);
                partial
            }
        };
        // The change has been made, so its state is stored even with this error.
        if !call.reply.has_error()
            && let Err(changed) = identity::check_kept(resource, request.planned_identity, &state)
        {
            call.reply.report(changed);
        }
        Ok(proto::ApplyResponse {
            identity: identity::of(resource, &state)?,
            state: encode(&state, ty)?,
            private: private::encode(&call.private)?,
            ..Default::default()
        })
    }
}

fn plan_destroy(
    resource: &ResourceType,
    prior: Value,
    prior_private: Vec<u8>,
    call: &mut Call,
) -> Result<proto::PlanResponse> {
    let ty = &resource.schema.body.ty;
    call.private = private::decode(prior_private)?;
    resource.plan_destroy(prior, call)?;
    Ok(proto::PlanResponse {
        planned_state: encode(&Value::Null(ty.clone()), ty)?,
        planned_private: private::encode(&call.private)?,
        ..Default::default()
    })
}
