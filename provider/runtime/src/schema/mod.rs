//! Descriptors: what a schema file says, as generated code hands it to the runtime.
//!
//! The generator has checked them, so the runtime trusts that each name refers to an attribute.

mod defaults;
mod function;
mod identity;
pub(crate) mod nested;

pub(crate) use defaults::fill_defaults;
pub use function::{Parameter, Signature};
pub(crate) use identity::Identity;
pub use schema_core::{
    Attribute, Body, Constraint, Fill, Format, Known, Mode, Nesting, Operation, Renew, Replace,
    Rule, Sent, UnknownSettings,
};
pub(crate) use schema_core::{Shape, Timeout};

use crate::value::Type;

/// A type of any kind but a function, the provider block or `provider_meta`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Schema {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) version: i64,
    pub(crate) deprecated: Option<&'static str>,
    pub(crate) body: Body,
    pub(crate) import_into: Option<&'static str>,
    pub(crate) import_adopts: &'static [&'static str],
    pub(crate) identity: Option<Identity>,
    pub(crate) moves: Vec<Move>,
    pub(crate) timeouts: Vec<Timeout>,
    pub(crate) unknown_settings: UnknownSettings,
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
            import_adopts: &[],
            identity: None,
            moves: Vec::new(),
            timeouts: Vec::new(),
            unknown_settings: UnknownSettings::default(),
        }
    }

    pub fn version(self, version: i64) -> Self {
        Self { version, ..self }
    }

    pub fn deprecated(self, advice: &'static str) -> Self {
        Self { deprecated: Some(advice), ..self }
    }

    /// Makes an import store its id in this attribute.
    pub fn import_into(self, attribute: &'static str) -> Self {
        Self { import_into: Some(attribute), ..self }
    }

    /// Names the arguments whose first value after an import does not count as a change.
    pub fn import_adopts(self, arguments: &'static [&'static str]) -> Self {
        Self { import_adopts: arguments, ..self }
    }

    /// Names the attributes that identify an instance. An import may leave out the `optional` ones.
    pub fn identity(self, version: i64, required: &[&str], optional: &[&str]) -> Self {
        Self { identity: Some(Identity::new(&self.body, version, required, optional)), ..self }
    }

    /// Says what a plan does while a setting of the provider block is unknown.
    pub fn unknown_settings(self, unknown_settings: UnknownSettings) -> Self {
        Self { unknown_settings, ..self }
    }

    pub fn moved_from(mut self, source: Move) -> Self {
        self.moves.push(source);
        self
    }

    /// Limits the operation's time. The body has its argument in a `timeouts` block.
    pub fn timeout(mut self, operation: Operation, default: &'static str) -> Self {
        self.timeouts.push(Timeout { operation, default });
        self
    }

    pub fn into_body(self) -> Body {
        self.body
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
    pub(crate) unless_set: Vec<&'static str>,
}

impl Move {
    /// A source of which nothing is taken yet. `version` is the newest schema version of the source
    /// that the attributes are right for.
    pub fn new(type_name: &'static str, version: i64) -> Self {
        Self { type_name, version, attributes: Vec::new(), unless_set: Vec::new() }
    }

    pub fn attribute(mut self, ours: &'static str, theirs: &'static str, ty: Type) -> Self {
        self.attributes.push((ours, theirs, ty));
        self
    }

    /// Refuses a source in which this attribute or block is set.
    pub fn unless_set(mut self, theirs: &'static str) -> Self {
        self.unless_set.push(theirs);
        self
    }
}
