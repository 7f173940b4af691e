//! Plan rules: how a computed attribute gets its value without hand-written code.
#![warn(clippy::wildcard_enum_match_arm)]

use crate::value::{Type, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub fill: Fill,
    pub known: Known,
    pub renew: Renew,
}

impl Rule {
    pub fn new(fill: Fill, known: Known, renew: Renew) -> Self {
        Self { fill, known, renew }
    }
}

/// What fills the attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fill {
    /// The value of another attribute.
    Copy(&'static str),
    /// The last value of another attribute that was not null.
    Latest(&'static str),
    /// What another attribute held before its last change.
    Previous(&'static str),
    Constant(Value),
    /// The digits of a random 63-bit number.
    RandomId,
    /// A UUID: random at first, then each derived from the last.
    Token,
}

impl Fill {
    /// The attribute that the value comes from. A fill without one makes a value of its own.
    pub fn source(&self) -> Option<&'static str> {
        match self {
            Self::Copy(source) | Self::Latest(source) | Self::Previous(source) => Some(source),
            Self::Constant(_) | Self::RandomId | Self::Token => None,
        }
    }

    pub fn is_never_null(&self) -> bool {
        self.source().is_none()
    }

    /// The type of what it makes, if that is always the same.
    pub fn generated_type(&self) -> Option<Type> {
        match self {
            Self::RandomId | Self::Token => Some(Type::String),
            Self::Copy(_) | Self::Latest(_) | Self::Previous(_) | Self::Constant(_) => None,
        }
    }

    /// Whether it keeps a history of its source. Such a fill looks at the source in every plan, so
    /// a schema cannot choose its [`Known`] or its [`Renew`].
    pub fn remembers(&self) -> bool {
        match self {
            Self::Latest(_) | Self::Previous(_) => true,
            Self::Copy(_) | Self::Constant(_) | Self::RandomId | Self::Token => false,
        }
    }
}

/// When a new value shows. A random one never shows at plan, because apply plans again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    AtPlan,
    AfterApply,
}

/// When the attribute is filled again after creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renew {
    Never,
    Always,
    OnChange(&'static [&'static str]),
    While(&'static str),
}

impl Renew {
    /// The arguments that decide it.
    pub fn conditions(&self) -> &[&'static str] {
        match self {
            Self::Never | Self::Always => &[],
            Self::OnChange(names) => names,
            Self::While(flag) => std::slice::from_ref(flag),
        }
    }
}
