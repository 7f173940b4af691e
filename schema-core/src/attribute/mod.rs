//! One attribute or block: what the generator reads from YAML, and what the runtime acts on.
//! It may hold a [`Body`] of further attributes, so the two are one module.

mod body;
mod builder;
mod parts;

pub use body::Body;
pub use parts::{Mode, Nesting, Prefix, Promise, Refusal, Rename, Replace, Sent, Warning};

use crate::value::{Type, Value};
use crate::{Constraint, Format, Rule};

/// An attribute or a nested block. In values the two look alike.
#[derive(Clone, Debug)]
#[must_use]
pub struct Attribute {
    pub name: &'static str,
    pub description: &'static str,
    pub shape: Shape,
    /// Who sets it. One with a default is `Optional` here, though the protocol calls it computed
    /// too.
    pub mode: Mode,
    pub sensitive: bool,
    pub write_only: bool,
    pub deprecated: Option<&'static str>,
    pub default: Option<Value>,
    pub constraints: Vec<Constraint>,
    pub rule: Option<Rule>,
    pub stable: bool,
    pub promise: Promise,
    pub replace: Option<Replace>,
    pub starts_afresh: bool,
    /// Whether plans keep its stored value, unless that is null or the rules start afresh.
    pub keeps_first: bool,
    pub must_be_known: Option<Refusal>,
    pub warning: Option<Warning>,
    pub renames: Vec<Rename>,
    /// The nested argument by which an element of a list or set is found again.
    pub matched_by: Option<&'static str>,
    /// Its name in an API's types, or `None` if those lack it.
    pub wire_name: Option<&'static str>,
    pub sent: Sent,
    /// Whether an API's answers say what it holds.
    pub read_back: bool,

    // The rest shape only the generated structs and pages, so a provider is not told of them.
    /// Whether only the provider's own modules use it.
    pub internal: bool,
    /// Whether the numbers in its type were written as `integer`.
    pub has_integers: bool,
    /// The attribute of `shared.yaml` whose nested attributes it has.
    pub shared_as: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Plain(Type),
    Attributes(Nesting, Body),
    Block(Nesting, Body),
}

impl Attribute {
    pub fn ty(&self) -> Type {
        match &self.shape {
            Shape::Plain(ty) => ty.clone(),
            Shape::Attributes(nesting, body) | Shape::Block(nesting, body) => {
                nesting.around(body.ty.clone())
            }
        }
    }

    /// The objects in a nested attribute or a block: how they are collected, and what each has.
    pub fn inner(&self) -> Option<(Nesting, &Body)> {
        match &self.shape {
            Shape::Plain(_) => None,
            Shape::Attributes(nesting, body) | Shape::Block(nesting, body) => {
                Some((*nesting, body))
            }
        }
    }

    pub fn body(&self) -> Option<&Body> {
        self.inner().map(|(_, body)| body)
    }

    pub fn is_computed(&self) -> bool {
        self.mode.is_computed()
    }

    pub fn is_filled_by_hand(&self) -> bool {
        self.is_computed() && self.rule.is_none() && !self.keeps_first
    }

    /// The format of its string, or of each string in it.
    pub fn format(&self) -> Option<Format> {
        self.constraints.iter().find_map(Constraint::format)
    }

    /// Whether it, or an attribute nested in it, passes the test.
    pub fn any(&self, test: fn(&Attribute) -> bool) -> bool {
        test(self) || self.body().is_some_and(|body| body.any(test))
    }

    /// Its name in state that was written under that schema version.
    pub fn name_in(&self, version: impl Into<i64>) -> &'static str {
        let version = version.into();
        let later = self.renames.iter().filter(|rename| rename.in_version > version);
        later.min_by_key(|rename| rename.in_version).map_or(self.name, |next| next.from)
    }
}
