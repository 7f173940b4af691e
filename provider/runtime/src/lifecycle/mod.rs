//! What each call does, in terms of values and descriptors. No protobuf reaches this far.

mod constraints;
mod function;
mod nested;
mod plan;
mod replace;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod validate;
mod write_only;

pub(crate) use validate::{WriteOnly, validate};

use crate::behaviour::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::{Change, DataSourceType, ResourceType};
use crate::schema::{Body, Schema};
use crate::value::{Object, Path, Value};

pub(crate) struct Planned {
    pub state: Value,
    pub requires_replace: Vec<Path>,
}

impl ResourceType {
    pub fn plan(&self, prior: Value, config: Value, call: &mut Call) -> Result<Planned> {
        let body = &self.schema.body;
        let arguments = attributes_of(&config)?;
        call.reply.diagnostics.extend(rules::warnings(body, arguments));
        let mut plan = plan::plan(body, prior.as_object(), arguments);
        if let Some(hooks) = &self.hooks {
            let change = Change { prior, config, planned: plan.state };
            plan.state = (hooks.plan)(change, &body.ty, call)?;
            write_only::remove(body, &mut plan.state);
        }
        Ok(plan)
    }

    pub fn apply(&self, mut change: Change, call: &mut Call) -> Result<Value> {
        let body = &self.schema.body;
        if let Value::Object(planned) = &mut change.planned {
            rules::settle(body, change.prior.as_object(), planned);
        }
        let state = match &self.hooks {
            Some(hooks) => {
                write_only::restore(body, &mut change.planned, &change.config);
                (hooks.apply)(change, &body.ty, call)?
            }
            None => change.planned,
        };
        Ok(fit_for_state(body, state, call))
    }

    pub fn read(&self, state: Value, call: &mut Call) -> Result<Value> {
        let body = &self.schema.body;
        match &self.hooks {
            Some(hooks) if !state.is_null() => {
                let state = (hooks.read)(state, &body.ty, call)?;
                Ok(fit_for_state(body, state, call))
            }
            _ => Ok(state),
        }
    }

    pub fn import(&self, id: &str, call: &mut Call) -> Result<Value> {
        let Schema { name, body, import_into, .. } = &self.schema;
        match (self.import, import_into) {
            (Some(import), _) => {
                let state = import(id, &body.ty, call)?;
                Ok(fit_for_state(body, state, call))
            }
            (None, Some(attribute)) => Ok(state::with_only(body, [(*attribute, id.into())])),
            (None, None) => Err(Diagnostic::error(
                "Import is not supported",
                format!("A {name} cannot be imported. Declare it and apply, with no import."),
            )),
        }
    }
}

impl DataSourceType {
    /// A read is a creation that is planned and applied in one go.
    pub fn read(&self, config: &Value, call: &mut Call) -> Result<Value> {
        let body = &self.schema.body;
        let arguments = attributes_of(config)?;
        call.reply.diagnostics.extend(rules::warnings(body, arguments));
        let mut state = plan::plan(body, None, arguments).state;
        if let Value::Object(planned) = &mut state {
            rules::settle(body, None, planned);
        }
        if let Some(hooks) = &self.hooks {
            state = (hooks.read)(state, &body.ty, call)?;
        }
        Ok(fit_for_state(body, state, call))
    }
}

/// The provider block or `provider_meta` as behaviour sees it. One that is absent is all defaults.
pub(crate) fn with_defaults(body: &Body, config: Value) -> Value {
    let mut config = if config.is_null() { state::with_only(body, []) } else { config };
    nested::update_objects(&mut config, |_, object| plan::reduce_to_arguments(body, object));
    config
}

fn attributes_of(config: &Value) -> Result<&Object> {
    config.as_object().ok_or_else(|| {
        Diagnostic::error("Unreadable configuration", "The configuration is null or unknown.")
    })
}

/// A value left unknown is an error, but the object may exist by now, so its state is still sent.
fn fit_for_state(body: &Body, mut state: Value, call: &mut Call) -> Value {
    write_only::remove(body, &mut state);
    let Value::Object(attributes) = &mut state else { return state };
    for (name, value) in attributes.iter_mut().filter(|(_, value)| !value.is_fully_known()) {
        let error = Diagnostic::bug(format!("`{name}` was left unknown."));
        call.reply.diagnostics.push(error.at(name.as_str()));
        *value = Value::Null(value.ty());
    }
    state
}
