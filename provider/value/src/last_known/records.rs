//! What the module's steps tell each other. State holds them too, and no later run reads them
//! there.

use provider_runtime::wire::json;
use provider_runtime::{Attr, Diagnostic, Fields, Result, ResultExt, Type, Typed, Value};

use super::{Marked, Secrets};
use crate::json_text;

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
        /// Whether it was taken at plan. A pinned one that was not had its read put off by a
        /// `depends_on`.
        is_from_plan: bool,
        /// Whether the value is fully known, and nothing in `wait_for` is true.
        is_usable: bool,
        /// Sentences that tell a reviewer why the value is not usable.
        reason: String,
        secrets: Secrets,
        /// With `per_entry`, the entries that are known of a value that is not usable.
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
        /// For a map, the keys of the entries that are not fully known, as a tuple.
        unknown_keys: Value,
        /// The stand-in if nothing is remembered.
        over_initial: Attr<Marked>,
    }
}

record! {
    /// The facts about a run that need no pin, because each is either the same at apply or unknown
    /// until then.
    Facts {
        has_initial: bool,
        /// Whether `pass_unknown` is set, and nothing is waited for. Unknown in a plan that waits.
        may_pass_unknown: Attr<bool>,
        tolerate_depends_on: Attr<bool>,
        /// Whether the value is usable, as in [`Snapshot`]. A plan has an unknown in place of
        /// `false`.
        is_usable: Attr<bool>,
        /// What only the apply sees. It is unknown in every plan.
        at_apply: Attr<AtApply>,
    }
}

record! {
    AtApply {
        /// The sensitive parts. A value can gain one at apply, even if it was known at plan.
        secrets: Secrets,
        equals_initial: bool,
    }
}

/// Writes a record or a value as the JSON of state. The text is unknown unless all of it is known.
pub fn to_text(record: impl Typed) -> Result<Attr<String>> {
    let value = record.into_value(&Type::Dynamic);
    if !value.is_fully_known() {
        return Ok(Attr::unknown());
    }
    let json = json::encode(&value, &Type::Dynamic).context("Cannot remember the value")?;
    Ok(json_text::in_ascii(json).into())
}

/// Reads what [`to_text`] wrote. A null text gives a null, and an unknown text an unknown.
pub fn from_text<T: Typed>(text: &Attr<String>) -> Result<T> {
    let value = match text {
        Attr::Known(text) => {
            json::decode(text.as_bytes(), &Type::Dynamic).map_err(|_| not_from_the_module())?
        }
        Attr::Null => Value::default(),
        Attr::Unknown(_) => Value::unknown(Type::Dynamic),
    };
    T::from_value(value).map_err(|_| not_from_the_module())
}

impl Facts {
    /// The facts as an argument. They are partly unknown, so they cannot be text. The tuple around
    /// them keeps Terraform 1.9 from planning an update of a sensitive object in every run.
    pub fn into_argument(self) -> Value {
        Value::tuple([self.into_value(&Type::Dynamic)])
    }

    pub fn from_argument(argument: &Value) -> Result<Self> {
        let (_, facts) = argument.children().next().ok_or_else(not_from_the_module)?;
        Self::from_value(facts.clone()).map_err(|_| not_from_the_module())
    }
}

/// The value of an argument that the module always gives. A null or an unknown is an error.
pub fn require<T>(argument: Attr<T>) -> Result<T> {
    match argument {
        Attr::Known(argument) => Ok(argument),
        Attr::Null | Attr::Unknown(_) => Err(not_from_the_module()),
    }
}

fn not_from_the_module() -> Diagnostic {
    Diagnostic::error(
        "Not from the last_known module",
        "An argument that only the last_known module should set holds something else. Call the \
         module instead. For a memory of your own, use value_memory, and keep what it remembers with \
         a `moved` block from the value_sensitive_memory.",
    )
}
