//! Choosing new names that neither hide nor clash with those in use.

use crate::source::Module;
use crate::source::expr::{Expr, Kind, LoopNames};
use crate::walk::Scope;

/// A free name for the variable of a new loop, around or in `expr`.
pub fn for_variable(wanted: &str, expr: &Expr, scope: &Scope) -> String {
    let is_used = |name: &str| {
        expr.descendants().any(|it| match &it.kind {
            Kind::Name(used) => **used == *name,
            Kind::Loop(looping) => declares(&looping.names, name),
            _ => false,
        })
    };
    first_free(wanted, |name| !scope.binds(name) && !is_used(name))
}

/// A free name for a new block or local. `prefix` is what stands before it in a reference, such as
/// `module`.
pub fn for_declaration(prefix: &str, words: &[&str], module: &Module) -> String {
    let wanted = words.join("_").replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
    first_free(&wanted, |name| match prefix {
        "local" => module.local(name).is_none(),
        _ => module.block(&format!("{prefix}.{name}")).is_none(),
    })
}

pub fn declares(names: &LoopNames, name: &str) -> bool {
    match names {
        LoopNames::Variables { key, value } => **value == *name || key.as_deref() == Some(name),
        LoopNames::Iterator(iterator) => **iterator == *name,
    }
}

fn first_free(wanted: &str, is_free: impl Fn(&str) -> bool) -> String {
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while !is_free(&name) {
        number += 1;
        name = format!("{wanted}_{number}");
    }
    name
}
