//! The keys that limit what a configuration may set.

use super::*;
use crate::model::Constraint;

static RANGE_RECORD: Record = Record { name: "range", tables: &[&range::KEYS] };
static LENGTH_RECORD: Record = Record { name: "length", tables: &[&length::KEYS] };
static ELEMENTS_RECORD: Record =
    Record { name: "elements", tables: &[&on_value::KEYS, &on_size::KEYS] };

keys! {
    pub mod on_value {
        /// The only values that a string, number or bool may have.
        Optional ONE_OF = "one_of": List(&Literal);
        /// The least and the greatest that a number may be.
        Optional RANGE = "range": Form::Record(&RANGE_RECORD);
        /// A regular expression that a string must match, in the syntax of the `regex-lite` crate.
        /// Anchor it with `^` and `$`. Classes such as `\w` are ASCII.
        Optional PATTERN = "pattern": Text;
        /// A sentence that says in plain words what `pattern` asks, for the error and the page.
        Optional PATTERN_MESSAGE = "pattern_message": Text;
        /// Constraints on each element of a list, set or map: `one_of`, `range`, `pattern`,
        /// `pattern_message`, `length`, or `elements` again.
        Optional ELEMENTS = "elements": Form::Record(&ELEMENTS_RECORD);
    }

    pub mod on_size {
        /// How many elements, blocks or Unicode code points it may have.
        Optional LENGTH = "length": Form::Record(&LENGTH_RECORD);
    }

    pub mod relation {
        /// Attributes beside it that must not be set when it is.
        Optional CONFLICTS_WITH = "conflicts_with": NAMES;
        /// Attributes beside it that must be set when it is.
        Optional REQUIRES = "requires": NAMES;
    }

    pub mod range {
        /// The least number allowed.
        Optional MIN = "min": Literal;
        /// The greatest number allowed.
        Optional MAX = "max": Literal;
    }

    pub mod length {
        /// The least length allowed.
        Optional MIN = "min": Count;
        /// The greatest length allowed.
        Optional MAX = "max": Count;
    }
}

/// Every key that puts a constraint on its attribute.
pub fn all_keys() -> impl Iterator<Item = Key> {
    [&on_value::KEYS, &on_size::KEYS, &relation::KEYS].into_iter().flat_map(Table::keys)
}

/// The key that a constraint was written with.
pub fn key_of(constraint: &Constraint) -> Key {
    match constraint {
        Constraint::OneOf(_) => on_value::ONE_OF,
        Constraint::Range { .. } => on_value::RANGE,
        Constraint::Length { .. } => on_size::LENGTH,
        Constraint::Pattern(_) | Constraint::ExplainedPattern { .. } => on_value::PATTERN,
        Constraint::Elements(_) => on_value::ELEMENTS,
        Constraint::Integer => attribute::attribute_only::TYPE,
        Constraint::ConflictsWith(_) => relation::CONFLICTS_WITH,
        Constraint::Requires(_) => relation::REQUIRES,
    }
}
