//! Constraints on one attribute. Each checks a value, describes itself, and says whether it
//! implies another.
#![warn(clippy::wildcard_enum_match_arm)]

use std::collections::BTreeSet;

use regex_lite::Regex;

use crate::Format;
use crate::bounds::Bounds;
use crate::value::{Literal, Number, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constraint {
    OneOf(Vec<Value>),
    NoneOf(Vec<Value>),
    Range {
        min: Option<Number>,
        max: Option<Number>,
    },
    Length {
        min: Option<usize>,
        max: Option<usize>,
    },
    Pattern(&'static str),
    /// A pattern, with a sentence that says in plain words what it asks.
    ExplainedPattern {
        pattern: &'static str,
        message: &'static str,
    },
    Format(Format),
    /// Every element of a list, set or map passes this constraint.
    Elements(Box<Constraint>),
    /// Every key of a map passes this constraint.
    Keys(Box<Constraint>),
    /// No element of a list is there twice.
    Unique,
    /// Every number in the value is whole and fits an `i64`.
    Integer,
    /// A [`Reference`](crate::Reference) to an attribute that must not be set when this one is.
    ConflictsWith(&'static str),
    /// A [`Reference`](crate::Reference) to an attribute that must be set when this one is.
    Requires(&'static str),
}

/// Whether a configuration gives an attribute a value, or writes a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Set,
    Unset,
    /// The value is unknown, and may yet be null.
    Undecided,
}

/// An attribute as a configuration has it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub value: &'a Value,
    pub presence: Presence,
    /// The presence of the attribute that a reference names.
    pub presence_of: &'a dyn Fn(&str) -> Presence,
}

impl<'a> Subject<'a> {
    /// A value outside any configuration, such as a default.
    pub fn alone(value: &'a Value) -> Self {
        Self { value, presence: Presence::Undecided, presence_of: &|_| Presence::Undecided }
    }
}

impl Constraint {
    /// Whether the subject breaks it, however its unknown parts turn out. A null breaks nothing.
    pub fn is_broken_by(&self, subject: Subject<'_>) -> bool {
        let Subject { value, presence, presence_of } = subject;
        if value.is_null() || !value.is_known() {
            return false;
        }
        match self {
            Self::OneOf(choices) => !choices.contains(value),
            Self::NoneOf(refused) => refused.contains(value),
            Self::Range { min, max } => {
                matches!(value, Value::Number(number) if !Bounds { min, max }.contain(number))
            }
            Self::Length { min, max } => {
                length(value).is_some_and(|length| !Bounds { min, max }.contain(&length))
            }
            Self::Pattern(pattern) | Self::ExplainedPattern { pattern, .. } => {
                mismatches(pattern, value)
            }
            Self::Elements(each) => {
                value.children().any(|(_, element)| each.is_broken_by(Subject::alone(element)))
            }
            Self::Format(format) => {
                matches!(value, Value::String(text) if format.meaning(text).is_none())
            }
            Self::Keys(each) => {
                let Value::Map(_, entries) = value else { return false };
                entries.keys().any(|key| each.is_broken_by(Subject::alone(&key.as_str().into())))
            }
            Self::Unique => has_repeat(value),
            Self::Integer => value.contains(&is_other_number),
            Self::ConflictsWith(other) => {
                presence == Presence::Set && presence_of(other) == Presence::Set
            }
            Self::Requires(other) => {
                presence == Presence::Set && presence_of(other) == Presence::Unset
            }
        }
    }

    /// A sentence on what it asks of `subject`, for the error and the reference page alike.
    /// `mark_up` is given each piece of text that comes from the schema file.
    pub fn describe(&self, subject: &str, mark_up: fn(&str) -> String) -> String {
        let listed = |values: &[Value]| {
            let spell = |value| mark_up(&Literal(value).to_string());
            values.iter().map(spell).collect::<Vec<_>>().join(", ")
        };
        // Where it no longer opens the sentence. An attribute's name has no capitals to lose.
        let each_of = |part| format!("Each {part} of {}", subject.to_lowercase());
        match self {
            Self::OneOf(choices) => format!("{subject} must be one of {}.", listed(choices)),
            Self::NoneOf(refused) => format!("{subject} must be none of {}.", listed(refused)),
            Self::Range { min, max } => {
                format!("{subject} must be {}.", Bounds { min, max }.words())
            }
            Self::Length { min, max } => {
                format!("{subject} must have a length of {}.", Bounds { min, max }.words())
            }
            Self::Pattern(pattern) => {
                format!("{subject} must match the pattern {}.", mark_up(pattern))
            }
            Self::ExplainedPattern { pattern, message } => {
                format!("{} {message}", Self::Pattern(pattern).describe(subject, mark_up))
            }
            Self::Format(format) => format!("{subject} must be {}.", format.noun),
            Self::Elements(each) => each.describe(&each_of("element"), mark_up),
            Self::Keys(each) => each.describe(&each_of("key"), mark_up),
            Self::Unique => format!("{subject} must not hold the same element twice."),
            Self::Integer => format!("{subject} takes only whole numbers that fit in 64 bits."),
            Self::ConflictsWith(other) => {
                format!("{subject} cannot be set together with `{other}`.")
            }
            Self::Requires(other) => format!("{subject} needs `{other}` to be set too."),
        }
    }

    /// Whether every value that passes this constraint passes `other`.
    pub fn implies(&self, other: &Self) -> bool {
        match self {
            Self::OneOf(choices) => {
                let passes = |choice| !other.is_broken_by(Subject::alone(choice));
                !other.is_relation() && choices.iter().all(passes)
            }
            Self::Range { min, max } => {
                let Self::Range { min: other_min, max: other_max } = other else { return false };
                Bounds { min, max }.lie_within(&Bounds { min: other_min, max: other_max })
            }
            Self::Length { min, max } => {
                let Self::Length { min: other_min, max: other_max } = other else { return false };
                Bounds { min, max }.lie_within(&Bounds { min: other_min, max: other_max })
            }
            Self::Pattern(own) | Self::ExplainedPattern { pattern: own, .. } => matches!(
                other,
                Self::Pattern(pattern) | Self::ExplainedPattern { pattern, .. } if pattern == own
            ),
            Self::Elements(own) => matches!(other, Self::Elements(each) if own.implies(each)),
            Self::Keys(own) => matches!(other, Self::Keys(each) if own.implies(each)),
            Self::NoneOf(own) => matches!(
                other,
                Self::NoneOf(refused) if refused.iter().all(|value| own.contains(value))
            ),
            Self::Format(_)
            | Self::Unique
            | Self::Integer
            | Self::ConflictsWith(_)
            | Self::Requires(_) => self == other,
        }
    }

    /// The format that it gives a string, or each string in a collection.
    pub fn format(&self) -> Option<Format> {
        if let Self::Elements(each) = self {
            return each.format();
        }
        if let Self::Format(format) = self { Some(*format) } else { None }
    }

    /// Whether it is about which attributes are set, and not about a value.
    pub fn is_relation(&self) -> bool {
        match self {
            Self::ConflictsWith(_) | Self::Requires(_) => true,
            Self::OneOf(_)
            | Self::Range { .. }
            | Self::Length { .. }
            | Self::Pattern(_)
            | Self::ExplainedPattern { .. }
            | Self::NoneOf(_)
            | Self::Format(_)
            | Self::Elements(_)
            | Self::Keys(_)
            | Self::Unique
            | Self::Integer => false,
        }
    }
}

/// The length of a string or a collection. `None` while it is not settled: the unknown elements of
/// a set may turn out equal and merge.
fn length(value: &Value) -> Option<usize> {
    if let Value::String(text) = value {
        return Some(text.chars().count());
    }
    if matches!(value, Value::Set(..)) && !value.is_fully_known() {
        return None;
    }
    Some(value.children().count())
}

/// Whether a fully known element is in the list twice. Elements with unknown parts may yet turn out
/// different.
fn has_repeat(list: &Value) -> bool {
    let mut seen = BTreeSet::new();
    list.children().any(|(_, element)| element.is_fully_known() && !seen.insert(element))
}

fn mismatches(pattern: &str, value: &Value) -> bool {
    let Value::String(text) = value else { return false };
    !Regex::new(pattern).expect("the generator compiled this pattern").is_match(text)
}

fn is_other_number(value: &Value) -> bool {
    matches!(value, Value::Number(number) if number.to_i64().is_none())
}
