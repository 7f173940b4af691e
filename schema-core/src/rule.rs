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
    /// The first value of another attribute that was not null.
    First(&'static str),
    /// What another attribute held before its last change.
    Previous(&'static str),
    Constant(Value),
    /// The digits of a random 63-bit number.
    RandomId,
    /// A UUID: random at first, then each derived from the last.
    Token,
    /// 1 at first, and then one more each time.
    Counter,
    /// `true`, once another attribute is known not to have changed. A change is an error.
    Freeze(&'static str),
}

impl Fill {
    /// The attribute that it looks at.
    pub fn source(&self) -> Option<&'static str> {
        match self {
            Self::Copy(source)
            | Self::Latest(source)
            | Self::First(source)
            | Self::Previous(source)
            | Self::Freeze(source) => Some(source),
            Self::Constant(_) | Self::RandomId | Self::Token | Self::Counter => None,
        }
    }

    /// The type of what it makes, if that is always the same.
    pub fn generated_type(&self) -> Option<Type> {
        match self {
            Self::RandomId | Self::Token => Some(Type::String),
            Self::Counter => Some(Type::Number),
            Self::Freeze(_) => Some(Type::Bool),
            Self::Copy(_)
            | Self::Latest(_)
            | Self::First(_)
            | Self::Previous(_)
            | Self::Constant(_) => None,
        }
    }

    pub fn is_never_null(&self) -> bool {
        matches!(self, Self::Constant(_)) || self.generated_type().is_some()
    }

    /// Whether it keeps a history of its source. Such a fill looks at the source in every plan, so
    /// a schema cannot choose its [`Known`] or its [`Renew`].
    pub fn remembers(&self) -> bool {
        match self {
            Self::Latest(_) | Self::First(_) | Self::Previous(_) | Self::Freeze(_) => true,
            Self::Copy(_) | Self::Constant(_) | Self::RandomId | Self::Token | Self::Counter => {
                false
            }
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
