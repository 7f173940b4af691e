//! The keys that say what an API calls each attribute.

use heck::{ToKebabCase, ToLowerCamelCase, ToUpperCamelCase};

use super::*;
use crate::model::Sent;

/// Spells an attribute's name as an API does.
pub type Case = fn(&str) -> String;

pub static CASES: Words<Case> = Words(&[
    ("snake", str::to_owned),
    ("camel", str::to_lower_camel_case),
    ("pascal", str::to_upper_camel_case),
    ("kebab", str::to_kebab_case),
]);

pub static REQUESTS: Words<Sent> = Words(&[
    ("always", Sent::Always),
    ("create", Sent::Create),
    ("update", Sent::Update),
    ("never", Sent::Never),
]);

keys! {
    pub mod member {
        /// Its name in the API's types, where that differs.
        Optional WIRE_NAME = "wire_name": Text;
        /// `false` if the API knows nothing of it.
        Optional ON_WIRE = "on_wire": Flag;
        /// Which requests hold it. By default an argument is in all, and a read-only attribute in none.
        Optional SENT = "sent": Word(&REQUESTS);
        /// `false` if the API's answers lack it or disguise it, so that the stored value is kept.
        Optional READ_BACK = "read_back": Flag;
    }

    pub mod provider {
        /// How the API spells every attribute and block that has no `wire_name`.
        Optional WIRE_CASE = "wire_case": Word(&CASES);
    }
}
