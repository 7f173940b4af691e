use crate::value::Value;

/// How a computed attribute gets its value without hand-written code.
#[derive(Clone, Debug)]
pub struct Rule {
    pub(crate) fill: Fill,
    pub(crate) known: Known,
    pub(crate) renew: Renew,
}

impl Rule {
    pub fn new(fill: Fill, known: Known, renew: Renew) -> Self {
        Self { fill, known, renew }
    }
}

/// What fills the attribute.
#[derive(Clone, Debug)]
#[non_exhaustive]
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

/// When a new value shows. A random one never shows at plan, because apply plans again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    AtPlan,
    AfterApply,
}

/// When the attribute is filled again after creation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Renew {
    Never,
    Always,
    OnChange(&'static [&'static str]),
    While(&'static str),
}
