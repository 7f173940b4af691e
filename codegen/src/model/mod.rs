//! What the schema files say, checked. The emitters read this, and none reads YAML.

pub mod api;
mod declared;
mod example;
mod function;
mod kind;
mod page;

use std::path::PathBuf;

pub use declared::{Declared, Integers};
pub use example::{CliVersion, Ending, Example, Run, Step};
pub use function::{Function, Parameter, ResultField};
pub use kind::Kind;
pub use page::{Header, Section, required_providers, required_providers_from};
pub use provider_address::Origin;
pub use schema_core::value::{Literal, Number, Type, Value, safe_prefix};
pub use schema_core::{
    Attribute, Body, Constraint, Fill, Format, Group, Known, Mode, Nesting, Operation, Prefix,
    Promise, Quota, Reference, Refusal, Rename, Renew, Replace, Rule, Sent, Shape, Subject,
    Timeout, UnknownSettings, Warning,
};

#[derive(Debug)]
pub struct Provider {
    pub name: String,
    pub origin: Origin,
    /// The provider's crate, from the repository's root.
    pub folder: PathBuf,
    pub block: Definition,
    pub meta: Body,
    /// The types other than functions, in the order of [`Kind::TYPES`] and then by name.
    pub definitions: Vec<Definition>,
    pub functions: Vec<Function>,
}

impl Provider {
    /// Whether its tests may make real objects.
    pub fn reaches_service(&self) -> bool {
        let is_configured = self.block.hand_written
            || self.block.api.is_some()
            || !self.block.body.attributes.is_empty();
        self.block.offline.map_or(is_configured, |offline| !offline)
    }

    pub fn headers(&self) -> impl Iterator<Item = &Header> {
        let definitions = [&self.block].into_iter().chain(&self.definitions);
        let functions = self.functions.iter().map(|function| &function.header);
        definitions.map(|definition| &definition.header).chain(functions)
    }
}

/// A type of any kind but a function, or the provider block.
#[derive(Debug)]
pub struct Definition {
    pub header: Header,
    pub version: u32,
    pub upgrade: Upgrade,
    pub hand_written: bool,
    pub api: Option<api::Api>,
    pub body: Body,
    pub identity: Option<Identity>,
    pub import: Option<Import>,
    pub moves: Vec<Move>,
    /// The default time limit of each operation. If there are any, the body has a `timeouts` block.
    pub timeouts: Vec<Timeout>,
    /// What a plan does while a setting is unknown. Only the provider block can change the default.
    pub unknown_settings: UnknownSettings,
    /// Whether the provider reaches no service, if the provider block says so either way.
    pub offline: Option<bool>,
}

/// How state of an older schema version is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upgrade {
    Automatic,
    HandWritten,
}

/// The attributes that identify an instance, by name.
#[derive(Debug)]
pub struct Identity {
    pub version: u32,
    pub required: Vec<&'static str>,
    /// The attributes that an import may leave out.
    pub optional: Vec<&'static str>,
}

impl Identity {
    /// Whether the CLI allows an attribute of this type in an identity.
    pub fn can_hold(ty: &Type) -> bool {
        let single = if let Type::List(element) = ty { element } else { ty };
        matches!(single, Type::Bool | Type::Number | Type::String)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.required.iter().chain(&self.optional).copied()
    }
}

#[derive(Debug)]
pub struct Import {
    /// The attribute that takes the id. Without one, the import is hand-written.
    pub into: Option<String>,
    /// The arguments whose first value after an import does not count as a change.
    pub adopts: Vec<&'static str>,
    pub example_id: String,
}

/// Another resource type whose state a `moved` block may hand over.
#[derive(Debug)]
pub struct Move {
    pub type_name: String,
    pub version: u32,
    pub hand_written: bool,
    pub attributes: Vec<MovedAttribute>,
    pub unless_set: Vec<String>,
}

#[derive(Debug)]
pub struct MovedAttribute {
    pub ours: String,
    pub theirs: String,
    pub ty: Type,
}
