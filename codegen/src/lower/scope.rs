//! The attributes of one object while it is being lowered.

use std::collections::BTreeSet;

use crate::model::{Attribute, Body};

/// A body, and every name written in it, including those of attributes that have a mistake.
#[derive(Default)]
pub(super) struct Scope {
    pub body: Body,
    pub written: BTreeSet<String>,
}

/// Adds attributes that the file does not write out.
pub(super) fn add_to(body: &mut Body, more: impl IntoIterator<Item = Attribute>) {
    let Body { mut attributes, groups, .. } = std::mem::take(body);
    attributes.extend(more);
    attributes.sort_by_key(|attribute| attribute.name);
    *body = Body { groups, ..Body::new(attributes) };
}
