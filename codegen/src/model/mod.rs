//! What the schema files say, checked. The emitters read this, and none reads YAML.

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
    Promise, Quota, Reference, Rename, Renew, Replace, Rule, Shape, Subject, Timeout, Warning,
};

#[derive(Debug)]
pub struct Provider {
    pub name: String,
    pub origin: Origin,
    /// The provider's crate, from the repository's root.
    pub folder: PathBuf,
    pub block: Definition,
    pub meta: Body,
    /// In the order of [`Kind::TYPES`], and then by name.
    pub definitions: Vec<Definition>,
    pub functions: Vec<Function>,
}

impl Provider {
    pub fn headers(&self) -> impl Iterator<Item = &Header> {
        let definitions = [&self.block].into_iter().chain(&self.definitions);
        let functions = self.functions.iter().map(|function| &function.header);
        definitions.map(|definition| &definition.header).chain(functions)
    }
}

/// A resource, a data source, an ephemeral resource or the provider block.
#[derive(Debug)]
pub struct Definition {
    pub header: Header,
    pub version: u32,
    pub upgrade: Upgrade,
    pub hand_written: bool,
    pub body: Body,
    pub import: Option<Import>,
    pub moves: Vec<Move>,
    /// If there are any, the body has their `timeouts` block.
    pub timeouts: Vec<Timeout>,
}

/// How state of an older schema version is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upgrade {
    Automatic,
    HandWritten,
}

#[derive(Debug)]
pub struct Import {
    /// The attribute that takes the id. Without one, the import is hand-written.
    pub into: Option<String>,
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
