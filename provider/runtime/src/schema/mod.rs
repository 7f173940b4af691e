//! Descriptors: what a schema file says, as generated code hands it to the runtime.
//!
//! The generator has checked them, so the runtime trusts that each name refers to an attribute.

mod attribute;
mod function;

pub use attribute::Attribute;
pub(crate) use attribute::Shape;
pub use function::{Parameter, Signature};
pub use schema_core::{Constraint, Fill, Known, Mode, Nesting, Renew, Replace, Rule};
use schema_core::{Group, Quota};

use crate::value::Type;

/// A resource, a data source, the provider block or `provider_meta`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Schema {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) version: i64,
    pub(crate) deprecated: Option<&'static str>,
    pub(crate) body: Body,
    pub(crate) import_into: Option<&'static str>,
    pub(crate) moves: Vec<Move>,
}

impl Schema {
    pub fn new(name: &'static str, description: &'static str, body: Body) -> Self {
        Self {
            name,
            description,
            version: 0,
            deprecated: None,
            body,
            import_into: None,
            moves: Vec::new(),
        }
    }

    pub fn version(self, version: i64) -> Self {
        Self { version, ..self }
    }

    pub fn deprecated(self, advice: &'static str) -> Self {
        Self { deprecated: Some(advice), ..self }
    }

    /// Importing stores the id in this attribute.
    pub fn import_into(self, attribute: &'static str) -> Self {
        Self { import_into: Some(attribute), ..self }
    }

    pub fn moved_from(mut self, source: Move) -> Self {
        self.moves.push(source);
        self
    }
}

/// The attributes and blocks of one object.
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) groups: Vec<Group>,
    pub(crate) ty: Type,
}

impl Body {
    pub fn new(attributes: impl IntoIterator<Item = Attribute>) -> Self {
        let attributes: Vec<_> = attributes.into_iter().collect();
        let ty = Type::object(attributes.iter().map(|attribute| (attribute.name, attribute.ty())));
        Self { attributes, groups: Vec::new(), ty }
    }

    pub fn exactly_one_of(mut self, names: &'static [&'static str]) -> Self {
        self.groups.push(Group { quota: Quota::ExactlyOne, names: names.to_vec() });
        self
    }

    pub fn at_least_one_of(mut self, names: &'static [&'static str]) -> Self {
        self.groups.push(Group { quota: Quota::AtLeastOne, names: names.to_vec() });
        self
    }

    /// Whether an attribute at any depth passes the test.
    pub(crate) fn any(&self, test: fn(&Attribute) -> bool) -> bool {
        self.attributes
            .iter()
            .any(|attribute| test(attribute) || attribute.body().is_some_and(|body| body.any(test)))
    }
}

/// Another resource type whose state a `moved` block may hand over.
#[derive(Clone, Debug)]
#[must_use]
pub struct Move {
    pub(crate) type_name: &'static str,
    pub(crate) version: i64,
    /// Our attribute, the source's attribute, and the source's type for it.
    pub(crate) attributes: Vec<(&'static str, &'static str, Type)>,
}

impl Move {
    /// `version` is the newest schema version of the source that the attributes are right for.
    pub fn new(type_name: &'static str, version: i64) -> Self {
        Self { type_name, version, attributes: Vec::new() }
    }

    pub fn attribute(mut self, ours: &'static str, theirs: &'static str, ty: Type) -> Self {
        self.attributes.push((ours, theirs, ty));
        self
    }
}
