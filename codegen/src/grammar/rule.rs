//! The keys of a plan rule.

use super::*;
use crate::model::{Fill, Known, Renew};

pub static RULE: Record = Record { name: "rule", tables: &[&fill::KEYS, &timing::KEYS] };
static CONDITION: Record = Record { name: "renew", tables: &[&condition::KEYS] };

pub static GENERATORS: Words<Fill> =
    Words(&[("random_id", Fill::RandomId), ("token", Fill::Token), ("counter", Fill::Counter)]);
pub static MOMENTS: Words<Known> =
    Words(&[("at_plan", Known::AtPlan), ("after_apply", Known::AfterApply)]);
pub static RENEWALS: Words<Renew> = Words(&[("never", Renew::Never), ("always", Renew::Always)]);

keys! {
    pub mod fill {
        /// The value of this argument. By default it is renewed when that changes.
        Optional COPY = "copy": Text;
        /// The last value of this argument that was not null.
        Optional LATEST = "latest": Text;
        /// The first value of this argument that was not null.
        Optional FIRST = "first": Text;
        /// What this argument, or this attribute of another rule, held before its last change.
        Optional PREVIOUS = "previous": Text;
        /// This value.
        Optional CONSTANT = "constant": Literal;
        /// `random_id` makes random digits, which are never known at plan. `token` makes a UUID:
        /// the first is random and unknown at plan, and each later one is derived from the last.
        /// `counter` makes 1, and one more at each renewal.
        Optional GENERATE = "generate": Word(&GENERATORS);
        /// `true`, once this argument is known not to have changed. A change is an error, unless an
        /// argument with `starts_afresh` changes too.
        Optional FREEZE = "freeze": Text;
    }

    pub mod timing {
        /// When a new value shows. The default is `at_plan`.
        Optional KNOWN = "known": Word(&MOMENTS);
        /// When it is filled again after creation. Except for `copy`, the default is `never`.
        Optional RENEW = "renew": WordOrRecord(&RENEWALS, &CONDITION);
    }

    pub mod condition {
        /// When one of these arguments changes.
        Optional ON_CHANGE = "on_change": NAMES;
        /// In every run in which this bool argument is true.
        Optional WHILE = "while": Text;
    }
}
