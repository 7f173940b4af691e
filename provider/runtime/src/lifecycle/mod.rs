//! What each call does, in terms of values and descriptors. No protobuf reaches this far.

mod action;
mod adoption;
mod function;
mod identity;
mod import;
mod inheritance;
mod list;
mod meaning;
mod pairing;
mod plan;
mod presence;
mod promises;
mod replace;
mod resource;
mod rules;
mod spelling;
mod state;
mod stateless;
#[cfg(test)]
mod tests;
mod timeouts;
mod unknowns;
mod validate;
mod write_only;

pub(crate) use inheritance::{Heirs, inherit};
pub(crate) use list::{Found, Query};
pub(crate) use pairing::likeness;
pub(crate) use state::RawState;
pub(crate) use unknowns::make_null;
pub(crate) use validate::{WriteOnly, validate};

use crate::behaviour::Call;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::schema::{Body, fill_defaults, nested};
use crate::value::{Object, Path, Value};

pub(crate) struct Planned {
    pub state: Value,
    pub requires_replace: Vec<Path>,
}

/// The provider block or `provider_meta` as behaviour sees it. One that is absent is all defaults.
pub(crate) fn with_defaults(body: &Body, config: Value) -> Value {
    let mut config = or_empty(body, config);
    nested::update_objects(&mut config, |_, object| plan::reduce_to_arguments(body, object));
    config
}

/// The configuration or, for a block that is absent, one that sets no argument.
pub(crate) fn or_empty(body: &Body, config: Value) -> Value {
    if config.is_null() { state::with_only(body, []) } else { config }
}

/// The arguments of a list resource or an action as behaviour sees them, write-only values
/// included.
fn arguments(body: &Body, config: Value) -> Value {
    let mut arguments = or_empty(body, config);
    fill_defaults(body, &mut arguments);
    arguments
}

fn attributes_of(config: &Value) -> Result<&Object> {
    config.as_object().ok_or_else(|| {
        Diagnostic::error("Unreadable configuration", "The configuration is null or unknown.")
    })
}

/// Makes a value fit to store, with null for each write-only value and each unknown. An unknown is
/// reported as an error, but the object may exist by now, so its state is still sent.
fn fit_for_state(body: &Body, mut state: Value, call: &mut Call) -> Value {
    write_only::remove(body, &mut state);
    for (step, attribute) in state.children() {
        if let Some(mut path) = unknowns::first(attribute) {
            path.prepend(step);
            let error = Diagnostic::bug(format!("{} was left unknown.", quoted(&path)));
            call.reply.report(error.at(path));
        }
    }
    unknowns::make_null(&mut state);
    state
}
