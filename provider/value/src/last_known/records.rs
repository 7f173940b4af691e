//! What the module's steps tell each other. State holds them too, and no later run reads them there.

use provider_runtime::{Attr, Diagnostic, Fields, Result, Type, Typed, Value};

use super::{Marked, Secrets};

/// Declares a struct that travels as an object with an attribute for each field.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $ty:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $ty,)*
        }

        impl Typed for $name {
            fn from_value(value: Value) -> Result<Self> {
                let mut fields = Fields::of(value)?;
                Ok(Self { $($field: fields.take(stringify!($field))?,)* })
            }

            fn into_value(self, _: &Type) -> Value {
                Value::object([$((stringify!($field), self.$field.into_value(&Type::Dynamic)),)*])
            }
        }
    };
}

record! {
    /// The value at one moment. It is fully known, so that it can be pinned.
    Snapshot {
        /// False at apply. In the pin, that shows that a `depends_on` put its read off.
        is_from_plan: bool,
        /// The value is fully known, and nothing in `wait_for` is true.
        is_usable: bool,
        /// Sentences that tell a reviewer why it is not.
        reason: String,
        secrets: Secrets,
        /// With `per_entry`, what is usable of a value that is not.
        known_entries: Attr<KnownEntries>,
    }
}

impl Snapshot {
    /// What the pin holds, unless a `depends_on` put its read off.
    pub fn seen_at_plan(pinned: &Attr<Self>) -> Option<&Self> {
        pinned.known().filter(|snapshot| snapshot.is_from_plan)
    }
}

record! {
    KnownEntries {
        /// The collection, without its entries that are not fully known.
        known: Marked,
        /// For a map, the keys of those entries, as a tuple.
        unknown_keys: Value,
        /// The stand-in if nothing is remembered.
        over_initial: Attr<Marked>,
    }
}

record! {
    /// What needs no pin, because each part is either the same at apply or unknown until then.
    Facts {
        has_initial: bool,
        /// `pass_unknown` is set, and nothing is waited for. Unknown in a plan that waits.
        may_pass_unknown: Attr<bool>,
        tolerate_depends_on: Attr<bool>,
        /// As in [`Snapshot`], but unknown in a plan in which it is not true yet.
        is_usable: Attr<bool>,
        /// Unknown in every plan.
        at_apply: Attr<AtApply>,
    }
}

record! {
    AtApply {
        /// A value can gain a sensitive part at apply, even one that was known at plan.
        secrets: Secrets,
        equals_initial: bool,
    }
}

/// Reads a record from a dynamic attribute.
pub fn open<T: Typed>(value: Value) -> Result<T> {
    T::from_value(value).map_err(|_| not_from_the_module())
}

/// An argument that the module always gives.
pub fn require<T>(argument: Attr<T>) -> Result<T> {
    match argument {
        Attr::Known(argument) => Ok(argument),
        Attr::Null | Attr::Unknown(_) => Err(not_from_the_module()),
    }
}

/// Writes a record for a dynamic attribute.
pub fn seal(record: impl Typed) -> Value {
    record.into_value(&Type::Dynamic)
}

fn not_from_the_module() -> Diagnostic {
    Diagnostic::error(
        "Not from the last_known module",
        "An argument that only the last_known module should set holds something else. Call the \
         module instead.",
    )
}
