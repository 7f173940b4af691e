//! Naming the attribute that [`Attr::get`] found without a value.
//!
//! An `Attr` does not know its name. So the error notes the `Attr`'s address, and when the hook has
//! returned, the structs that it borrowed are searched for the field at that address.

use std::panic::Location;

use super::{Attr, Typed};
use crate::diagnostic::{Diagnostic, quoted};
use crate::value::{Path, Step, Value};

/// Stands in the error's detail until the name is known.
const UNNAMED: &str = "An attribute";

/// A search through a generated struct. Only generated code has a use for it.
pub struct Locator {
    wanted: usize,
    found: Option<Path>,
}

impl Locator {
    pub fn field(&mut self, name: &str, field: &impl Typed) {
        self.enter(Step::Attribute(name.into()), field);
    }

    pub(super) fn enter(&mut self, step: Step<'_>, part: &impl Typed) {
        if self.found.is_some() {
            return;
        }
        part.locate(self);
        if let Some(path) = &mut self.found {
            path.prepend(step);
        }
    }

    pub(super) fn consider<T>(&mut self, attr: &Attr<T>) {
        if address_of(attr) == self.wanted {
            self.found = Some(Path::default());
        }
    }
}

/// `condition` is "null" or "unknown".
#[track_caller]
pub(super) fn missing<T>(attr: &Attr<T>, condition: &str) -> Diagnostic {
    let caller = Location::caller();
    let detail = format!("{UNNAMED} is {condition}, but the provider needs its value at {caller}.");
    let mut error = Diagnostic::error("Missing value", detail);
    error.missing = Some(address_of(attr));
    error
}

impl Diagnostic {
    /// Names the missing attribute, if there is one and it is a part of `borrowed`.
    pub(crate) fn locate_in(mut self, borrowed: &impl Typed) -> Self {
        let Some(wanted) = self.missing else { return self };
        let mut locator = Locator { wanted, found: None };
        borrowed.locate(&mut locator);
        let Some(path) = locator.found else { return self };
        self.missing = None;
        self.detail = self.detail.replacen(UNNAMED, &quoted(&path), 1);
        if self.path.steps().is_empty() {
            self.path = path;
        }
        self
    }
}

/// The top-level attributes that were null when a hook took its struct by value. Such a struct has
/// moved and is gone afterwards, so these are all that an error can be told.
pub(crate) struct NullAttributes(Vec<String>);

impl NullAttributes {
    pub fn of(state: &Value) -> Self {
        let attributes = state.as_object().into_iter().flatten();
        let nulls = attributes.filter(|(_, value)| value.is_null());
        Self(nulls.map(|(name, _)| name.clone()).collect())
    }

    pub fn add_to(&self, mut error: Diagnostic) -> Diagnostic {
        if error.missing.is_some() && !self.0.is_empty() {
            error.detail += &format!(" Null in the state: `{}`.", self.0.join("`, `"));
        }
        error
    }
}

fn address_of<T>(attr: &Attr<T>) -> usize {
    std::ptr::from_ref(attr).addr()
}
