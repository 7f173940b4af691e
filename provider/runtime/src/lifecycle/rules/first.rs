//! What `keeps_first` does to its argument.
//!
//! For an argument that is set, the CLI lets a plan hold only the configured value or the stored
//! one. The argument keeps the CLI's sensitive marks either way, which a copy would not.

use super::change::{remembered, resets, surely_starts_afresh};
use crate::diagnostic::{Diagnostic, Result};
use crate::schema::{Attribute, Body};
use crate::value::{Object, Type, Value};

/// Plans the stored value in place of the configured one, unless the rules start afresh.
pub fn keep(body: &Body, prior: Option<&Object>, planned: &mut Object) {
    let Some(prior) = prior else { return };
    for argument in keeping(body, prior) {
        let (configured, stored) = (&planned[argument.name], &prior[argument.name]);
        let value = match course(body, prior, planned) {
            _ if configured.is_same_as(stored) => stored.clone(),
            Course::GoesOn => stored.clone(),
            Course::Undecided if configured.is_null() => Value::unknown(argument.ty()),
            Course::Undecided | Course::StartsAfresh => continue,
        };
        planned.insert(argument.name.to_owned(), value);
    }
}

/// Fails if only apply can tell which value to keep, and the plan cannot leave that open.
pub fn refuse_guess(body: &Body, prior: Option<&Object>, planned: &Object) -> Result<()> {
    let Some(prior) = prior else { return Ok(()) };
    for Attribute { name, .. } in keeping(body, prior) {
        let may_stay = if let Value::Unknown(ty, _) = &planned[*name] {
            *ty == Type::Dynamic || *ty == prior[*name].ty()
        } else {
            planned[*name] == prior[*name]
        };
        if course(body, prior, planned) == Course::Undecided && !may_stay {
            let resets = resets(body).join("` or `");
            let detail = format!(
                "`{name}` is not the value that is kept, and only the apply can tell whether \
                 `{resets}` changes. First apply what `{resets}` refers to, with -target. To take \
                 the new value in any case, taint this resource."
            );
            return Err(Diagnostic::error("Cannot tell which value to keep", detail).at(*name));
        }
    }
    Ok(())
}

#[derive(PartialEq)]
enum Course {
    GoesOn,
    StartsAfresh,
    Undecided,
}

fn course(body: &Body, prior: &Object, planned: &Object) -> Course {
    // An unknown that forces replacement counts as changed.
    let is_replaced = body.attributes.iter().any(|reset| {
        reset.starts_afresh && reset.replace.is_some() && !planned[reset.name].is_fully_known()
    });
    match remembered(body, Some(prior), planned) {
        Ok(Some(_)) => Course::GoesOn,
        Ok(None) => Course::StartsAfresh,
        Err(_) if is_replaced || surely_starts_afresh(body, prior, planned) => Course::StartsAfresh,
        Err(_) => Course::Undecided,
    }
}

/// The arguments that have a first value to keep.
fn keeping<'a>(body: &'a Body, prior: &'a Object) -> impl Iterator<Item = &'a Attribute> {
    body.attributes.iter().filter(|own| own.keeps_first && !prior[own.name].is_null())
}
