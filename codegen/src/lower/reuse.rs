//! Attributes that were written for one place, fitted to another: a shared one to the file that
//! uses it, and a resource's to a data source.

use super::Lowering;
use super::scope::add_to;
use crate::grammar::attribute::attribute_only::{
    COMPUTED, DEFAULT, OPTIONAL, TYPE, USE, WRITE_ONLY,
};
use crate::grammar::attribute::common::{FORCES_REPLACEMENT, MATCHED_BY, RENAMED, REQUIRED};
use crate::grammar::attribute::filling::{NEVER_NULL, PREFIX, PREFIX_FROM, STABLE};
use crate::grammar::attribute::members::{AT_LEAST_ONE_OF, ATTRIBUTES, EXACTLY_ONE_OF};
use crate::grammar::attribute::watching::{KEEPS_FIRST, MUST_BE_KNOWN, STARTS_AFRESH, WARNING};
use crate::grammar::file::stateless::ATTRIBUTES_FROM;
use crate::grammar::{Key, constraint};
use crate::intern;
use crate::mistakes::suggest;
use crate::model::{Attribute, Body, Constraint, Definition, Kind, Mode, Nesting, Shape};
use crate::node::{Content, Entry, Node};

const FOR_RESOURCES: [Key; 9] = [
    FORCES_REPLACEMENT,
    RENAMED,
    STABLE,
    STARTS_AFRESH,
    KEEPS_FIRST,
    MUST_BE_KNOWN,
    NEVER_NULL,
    PREFIX,
    PREFIX_FROM,
];

const FOR_ARGUMENTS: [Key; 10] = [
    REQUIRED,
    OPTIONAL,
    DEFAULT,
    FORCES_REPLACEMENT,
    MATCHED_BY,
    STARTS_AFRESH,
    KEEPS_FIRST,
    WARNING,
    EXACTLY_ONE_OF,
    AT_LEAST_ONE_OF,
];

/// The shared attribute whose nested attributes `user` takes unchanged.
pub(super) fn shared_as(user: &Node, shape: &Shape) -> Option<&'static str> {
    let is_as_shared = matches!(shape, Shape::Attributes(..)) && !user.has(ATTRIBUTES);
    user.text_of(USE).filter(|_| is_as_shared && !user.has(TYPE)).map(intern::text)
}

impl Lowering<'_> {
    /// A shared attribute without the keys that have no meaning where `user` stands.
    pub(super) fn fitted(&self, shared: &Node, user: &Node) -> Node {
        let is_on = |key| user.flag_of(key).unwrap_or(shared.is_on(key));
        let is_optional =
            is_on(OPTIONAL) || user.has(DEFAULT) || !user.has(OPTIONAL) && shared.has(DEFAULT);
        let is_read_only = user.is_on(COMPUTED) && !is_optional;
        let mut dropped = Vec::new();
        if !self.kind.has_prior_state() {
            dropped.extend(FOR_RESOURCES);
        }
        if is_read_only {
            dropped.extend(FOR_ARGUMENTS.into_iter().chain(constraint::for_arguments()));
        }
        let mut fitted = shared.clone();
        fit(&mut fitted, &dropped, user.entry(COMPUTED).filter(|_| is_read_only));
        fitted
    }

    /// Adds the attributes of the resource that `attributes_from` names.
    pub fn take_attributes(&mut self, node: &Node, body: &mut Body, others: &[Definition]) {
        let Some(entry) = node.sound_entry(ATTRIBUTES_FROM) else { return };
        let name = entry.value.text().unwrap_or_default();
        let resources = others.iter().filter(|other| other.header.kind == Kind::Resource);
        let Some(resource) = resources.clone().find(|resource| resource.header.name == name) else {
            let advice = suggest(name, resources.map(|resource| resource.header.name.as_str()));
            return self
                .report(&entry.value.at, format!("there is no resource `{name}`; {advice}"));
        };
        if !self.has_behaviour() {
            let message = "nothing fills these in; add `hand_written: true` to the file";
            self.report(&entry.at, message);
        }
        let taken = read_only(&resource.body).filter(|taken| body.find(taken.name).is_none());
        let taken: Vec<_> = taken.collect();
        add_to(body, taken);
    }
}

/// Drops keys from a shared attribute, at every level. If `computed` is given, that entry is put in
/// at every level, which makes the attribute read-only throughout.
fn fit(node: &mut Node, dropped: &[Key], computed: Option<&Entry>) {
    let Content::Map(entries) = &mut node.content else { return };
    entries.retain(|entry| !dropped.iter().any(|key| key.name() == entry.key));
    if let Some(computed) = computed {
        entries.retain(|entry| entry.key != computed.key);
        entries.push(computed.clone());
    }
    let nested = entries.iter_mut().find(|entry| entry.key == ATTRIBUTES.name());
    let Some(Content::Map(nested)) = nested.map(|entry| &mut entry.value.content) else { return };
    nested.retain(|inner| computed.is_none() || !inner.value.is_on(WRITE_ONLY));
    for inner in nested {
        fit(&mut inner.value, dropped, computed);
    }
}

/// Read-only copies of the attributes that an API could answer with.
fn read_only(body: &Body) -> impl Iterator<Item = Attribute> {
    let is_answered = |own: &&Attribute| {
        own.wire_name.is_some() && own.read_back && !own.write_only && own.rule.is_none()
    };
    body.attributes.iter().filter(is_answered).map(|own| {
        let shape = match own.inner() {
            None => own.shape.clone(),
            Some((Nesting::Group, inner)) => {
                Shape::Attributes(Nesting::Single, Body::new(read_only(inner)))
            }
            Some((nesting, inner)) => Shape::Attributes(nesting, Body::new(read_only(inner))),
        };
        let formats = own.constraints.iter().filter(|own| matches!(own, Constraint::Format(_)));
        Attribute {
            description: own.description,
            sensitive: own.sensitive,
            deprecated: own.deprecated,
            constraints: formats.cloned().collect(),
            wire_name: own.wire_name,
            internal: own.internal,
            has_integers: own.has_integers,
            shared_as: own.shared_as,
            ..Attribute::shaped(own.name, Mode::Computed, shape)
        }
    })
}
