//! The keys that limit what a configuration may set.

use super::*;
use crate::model::{Constraint, Format};

static RANGE_RECORD: Record = Record { name: "range", tables: &[&range::KEYS] };
static LENGTH_RECORD: Record = Record { name: "length", tables: &[&length::KEYS] };
static ELEMENTS_RECORD: Record =
    Record { name: "elements", tables: &[&on_value::KEYS, &on_size::KEYS] };

pub static FORMATS: Words<Format> = Words(&[
    (Format::JSON.name, Format::JSON),
    (Format::RFC3339.name, Format::RFC3339),
    (Format::DURATION.name, Format::DURATION),
]);

keys! {
    pub mod on_value {
        /// The only values that a string, number or bool may have.
        Optional ONE_OF = "one_of": List(&Literal);
        /// Values that it may not have.
        Optional NONE_OF = "none_of": List(&Literal);
        /// The least and the greatest that a number may be.
        Optional RANGE = "range": Form::Record(&RANGE_RECORD);
        /// A regular expression that a string must match, in the syntax of the `regex-lite` crate.
        /// Anchor it with `^` and `$`. Classes such as `\w` are ASCII.
        Optional PATTERN = "pattern": Text;
        /// A sentence that says in plain words what `pattern` asks, for the error and the page.
        Optional PATTERN_MESSAGE = "pattern_message": Text;
        /// What a string holds. Another spelling of the same value is then no change.
        Optional FORMAT = "format": Word(&FORMATS);
        /// Constraints on each element of a list, set or map: any of these keys but
        /// `conflicts_with` and `requires`.
        Optional ELEMENTS = "elements": Form::Record(&ELEMENTS_RECORD);
        /// The same for each key of a map.
        Optional KEYS_OF_MAP = "keys": Form::Record(&ELEMENTS_RECORD);
    }

    pub mod on_size {
        /// How many elements, blocks or Unicode code points it may have.
        Optional LENGTH = "length": Form::Record(&LENGTH_RECORD);
        /// No element of a list may be there twice.
        Optional UNIQUE = "unique": Flag;
    }

    pub mod relation {
        /// Attributes that must not be set when it is.
        Optional CONFLICTS_WITH = "conflicts_with": NAMES;
        /// Attributes that must be set when it is.
        Optional REQUIRES = "requires": NAMES;
    }

    pub mod range {
        /// A range's least number.
        Optional MIN = "min": Literal;
        /// A range's greatest number.
        Optional MAX = "max": Literal;
    }

    pub mod length {
        /// The least length.
        Optional MIN = "min": Count;
        /// The greatest length.
        Optional MAX = "max": Count;
    }
}

/// The keys that do nothing but limit what a configuration sets. `format` is not among them, since
/// it also says how values compare.
pub fn for_arguments() -> impl Iterator<Item = Key> {
    let all = [&on_value::KEYS, &on_size::KEYS, &relation::KEYS].into_iter().flat_map(Table::keys);
    all.filter(|key| *key != on_value::FORMAT)
}

/// The key that a constraint was written with.
pub fn key_of(constraint: &Constraint) -> Key {
    match constraint {
        Constraint::OneOf(_) => on_value::ONE_OF,
        Constraint::NoneOf(_) => on_value::NONE_OF,
        Constraint::Format(_) => on_value::FORMAT,
        Constraint::Keys(_) => on_value::KEYS_OF_MAP,
        Constraint::Unique => on_size::UNIQUE,
        Constraint::Range { .. } => on_value::RANGE,
        Constraint::Length { .. } => on_size::LENGTH,
        Constraint::Pattern(_) | Constraint::ExplainedPattern { .. } => on_value::PATTERN,
        Constraint::Elements(_) => on_value::ELEMENTS,
        Constraint::Integer => attribute::attribute_only::TYPE,
        Constraint::ConflictsWith(_) => relation::CONFLICTS_WITH,
        Constraint::Requires(_) => relation::REQUIRES,
    }
}
