//! Changes to a function's signature.

use crate::model::{Function, Parameter};

pub fn changes(old: &Function, new: &Function) -> Vec<String> {
    let mut changes = Vec::new();
    if old.returns.ty != new.returns.ty {
        changes.push(format!("its result changed type from {} to {}", old.returns, new.returns));
    }
    let has_lost_variadic = old.variadic.is_some() && new.variadic.is_none();
    if old.parameters.len() != new.parameters.len() || has_lost_variadic {
        changes.push("it takes another number of arguments".to_owned());
    }
    for (before, after) in old.parameters.iter().zip(&new.parameters) {
        changes.extend(parameter(before, after));
    }
    if let (Some(before), Some(after)) = (&old.variadic, &new.variadic) {
        changes.extend(parameter(before, after));
    }
    changes
}

fn parameter(old: &Parameter, new: &Parameter) -> Vec<String> {
    let mut changes = Vec::new();
    if old.ty.ty != new.ty.ty {
        changes.push(format!("`{}` changed type from {} to {}", old.name, old.ty, new.ty));
    } else if new.ty.integers.exceed(&old.ty.integers) {
        changes.push(format!("`{}` now takes only whole numbers", old.name));
    }
    let refuses_null = old.allow_null && !new.allow_null;
    let refuses_unknown = old.allow_unknown && !new.allow_unknown;
    if refuses_null || refuses_unknown {
        changes.push(format!("`{}` no longer takes a null or an unknown", old.name));
    }
    changes
}
