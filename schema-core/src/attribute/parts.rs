//! The small types of which an attribute is made.

use crate::Rule;
use crate::value::Type;

/// Who sets an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Required,
    Optional,
    Computed,
    /// The provider fills it in when the configuration leaves it out.
    OptionalComputed,
}

impl Mode {
    pub fn is_computed(self) -> bool {
        match self {
            Self::Required | Self::Optional => false,
            Self::Computed | Self::OptionalComputed => true,
        }
    }
}

/// How the objects of a nested attribute or block are collected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Single,
    /// A single block that is never null. When it is left out, its attributes are null instead.
    Group,
    List,
    Set,
    Map,
}

impl Nesting {
    /// The type of the whole, given that of one object.
    pub fn around(self, object: Type) -> Type {
        match self {
            Self::Single | Self::Group => object,
            Self::List => Type::list(object),
            Self::Set => Type::set(object),
            Self::Map => Type::map(object),
        }
    }

    pub fn is_collection(self) -> bool {
        match self {
            Self::Single | Self::Group => false,
            Self::List | Self::Set | Self::Map => true,
        }
    }
}

/// Which changes to an attribute replace the resource. A greater variant replaces it more often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Replace {
    /// Like `UnlessNullsAdded`, except that a wholly unknown map is taken to have no entries.
    OnEntryChange,
    /// Any change of a map, except adding null entries. Old SDKs stored none of those, so adding
    /// some is no real change.
    UnlessNullsAdded,
    OnChange,
}

/// Which requests to an API hold an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sent {
    Always,
    Create,
    Update,
    Never,
}

impl Sent {
    /// The default for an attribute of this mode: arguments are always sent, and nothing else is.
    pub fn usual(mode: Mode) -> Self {
        match mode {
            Mode::Required | Mode::Optional | Mode::OptionalComputed => Self::Always,
            Mode::Computed => Self::Never,
        }
    }
}

/// What a plan says about a computed attribute whose value it does not know yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Promise {
    pub never_null: bool,
    pub prefix: Option<Prefix>,
}

impl Promise {
    /// This promise, together with what the attribute's rule and type imply.
    pub fn given(self, rule: Option<&Rule>, ty: &Type) -> Self {
        // The CLI can be told nothing about an unknown of unknown type.
        if *ty == Type::Dynamic {
            return Self::default();
        }
        // A constant promises nothing by itself: it is put off until apply in order to be unknown.
        let is_generated = rule.is_some_and(|rule| rule.fill.generated_type().is_some());
        Self { never_null: self.never_null || is_generated, ..self }
    }
}

/// What a computed string starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Text(&'static str),
    /// The value of this argument, when that is known and not null.
    Argument(&'static str),
}

/// A warning that each plan shows while its attribute is neither null nor false.
#[derive(Clone, Copy, Debug)]
pub struct Warning {
    pub summary: &'static str,
    pub detail: &'static str,
}

/// What a plan says when it does not fully know an attribute.
#[derive(Clone, Copy, Debug)]
pub struct Refusal {
    pub summary: &'static str,
    pub detail: &'static str,
    /// A bool argument that turns the error into a warning when it is `false`.
    pub switch: Option<&'static str>,
}

/// A name that an attribute had in older state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rename {
    pub from: &'static str,
    /// The first schema version without that name.
    pub in_version: i64,
}
