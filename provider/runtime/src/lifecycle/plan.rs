//! From a configuration and a prior state to the planned state.
//!
//! The CLI's proposed state is not used: it cannot tell a default from a value left over in state.

use std::collections::BTreeMap;

use super::nested::{counterpart, objects, update_attributes, update_objects};
use super::{Planned, replace, rules};
use crate::schema::{Attribute, Body, Mode};
use crate::value::{Object, Value};

pub fn plan(body: &Body, prior: Option<&Object>, config: &Object) -> Planned {
    let mut planned = config.clone();
    reduce_to_arguments(body, &mut planned);
    rules::plan(body, prior, &mut planned);

    // What the state would be if hand-written behaviour changed nothing.
    let at_rest = body.any(Attribute::is_filled_by_hand).then(|| {
        let mut at_rest = planned.clone();
        carry_over(body, &mut at_rest, prior, Keep::All);
        at_rest
    });
    let requires_replace = prior.map_or_else(Vec::new, |prior| {
        replace::paths(body, prior, at_rest.as_ref().unwrap_or(&planned))
    });
    match at_rest {
        Some(at_rest) if prior == Some(&at_rest) => planned = at_rest,
        Some(_) => carry_over(body, &mut planned, prior, Keep::Stable),
        None => {}
    }
    Planned { state: Value::Object(planned), requires_replace }
}

/// Leaves what the user decides and state stores, with defaults filled in.
pub fn reduce_to_arguments(body: &Body, object: &mut Object) {
    update_attributes(body, object, |attribute, value| {
        if attribute.write_only || attribute.mode == Mode::Computed {
            *value = Value::Null(attribute.ty());
        } else if let (Some(default), true) = (&attribute.default, value.is_null()) {
            *value = default.clone();
        } else if let Some(body) = attribute.body() {
            update_objects(value, |_, object| reduce_to_arguments(body, object));
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    All,
    Stable,
}

/// Gives each attribute that hand-written behaviour fills its prior value, or else an unknown.
fn carry_over(body: &Body, object: &mut Object, prior: Option<&Object>, keep: Keep) {
    update_attributes(body, object, |attribute, value| {
        let held = prior.map(|prior| &prior[attribute.name]);
        if attribute.is_filled_by_hand() && value.is_null() {
            let kept = held.filter(|held| keep == Keep::All || attribute.stable && !held.is_null());
            *value = kept.cloned().unwrap_or_else(|| Value::unknown(attribute.ty()));
        } else if let Some(body) = attribute.body() {
            let elements = elements_by_arguments(body, held);
            update_objects(value, |step, object| {
                let by_place = held.and_then(|held| counterpart(held, step.as_ref()));
                let prior = by_place.or_else(|| elements.get(object).copied());
                carry_over(body, object, prior, keep);
            });
        }
    });
}

/// An element of a set is the same element for as long as its arguments are.
fn elements_by_arguments<'a>(body: &Body, held: Option<&'a Value>) -> BTreeMap<Object, &'a Object> {
    let Some(set @ Value::Set(..)) = held else { return BTreeMap::new() };
    let index = |(_, element): (_, &'a Object)| {
        let mut arguments = element.clone();
        reduce_to_arguments(body, &mut arguments);
        (arguments, element)
    };
    objects(set).into_iter().map(index).collect()
}
