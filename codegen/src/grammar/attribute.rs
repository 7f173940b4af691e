//! The keys of attributes and blocks.

use super::*;
use crate::model::{Nesting, Replace};

pub static ATTRIBUTE_FORM: Form = Form::Record(&ATTRIBUTE);
static BLOCK_FORM: Form = Form::Record(&BLOCK);

static ATTRIBUTE: Record = Record {
    name: "attribute",
    tables: &[
        &common::KEYS,
        &file::deprecation::KEYS,
        &attribute_only::KEYS,
        &filling::KEYS,
        &watching::KEYS,
        &wire::member::KEYS,
        &members::KEYS,
        &constraint::on_value::KEYS,
        &constraint::on_size::KEYS,
        &constraint::relation::KEYS,
    ],
};

static BLOCK: Record = Record {
    name: "block",
    tables: &[
        &common::KEYS,
        &file::deprecation::KEYS,
        &block_only::KEYS,
        &wire::member::KEYS,
        &members::KEYS,
        &blocks::KEYS,
        &constraint::on_size::KEYS,
        &constraint::relation::KEYS,
    ],
};

static WARNING_RECORD: Record = Record { name: "warning", tables: &[&warning::KEYS] };
static REFUSAL_RECORD: Record =
    Record { name: "refusal", tables: &[&warning::KEYS, &refusal::KEYS] };

pub static REPLACEMENTS: Words<Option<Replace>> = Words(&[
    ("true", Some(Replace::OnChange)),
    ("false", None),
    ("unless_nulls_added", Some(Replace::UnlessNullsAdded)),
    ("on_entry_change", Some(Replace::OnEntryChange)),
]);

pub static ATTRIBUTE_NESTINGS: Words<Nesting> = Words(&[
    ("single", Nesting::Single),
    ("list", Nesting::List),
    ("set", Nesting::Set),
    ("map", Nesting::Map),
]);

pub static BLOCK_NESTINGS: Words<Nesting> = Words(&[
    ("single", Nesting::Single),
    ("group", Nesting::Group),
    ("list", Nesting::List),
    ("set", Nesting::Set),
    ("map", Nesting::Map),
]);

keys! {
    pub mod members {
        /// Its attributes, by name.
        Optional ATTRIBUTES = "attributes": Map(&ATTRIBUTE_FORM);
        /// Groups of names, such as `[[name, prefix]]`. Exactly one of each group must be set.
        Optional EXACTLY_ONE_OF = "exactly_one_of": List(&NAMES);
        /// Groups of names. One or more of each group must be set.
        Optional AT_LEAST_ONE_OF = "at_least_one_of": List(&NAMES);
    }

    pub mod blocks {
        /// Its nested blocks, by name.
        Optional BLOCKS = "blocks": Map(&BLOCK_FORM);
    }

    pub mod common {
        /// What it means, in Markdown. Every attribute and block needs one.
        Optional DESCRIPTION = "description": Text;
        /// The configuration must set it. Null is refused, unless the type is `dynamic`.
        Optional REQUIRED = "required": Flag;
        /// With `true`, a change or an unknown value replaces the resource. The other words are for
        /// a top-level map. With `unless_nulls_added`, adding null entries only updates it.
        /// `on_entry_change` also plans an update when an empty map becomes wholly unknown, and the
        /// apply fails if that map turns out to have entries.
        Optional FORCES_REPLACEMENT = "forces_replacement": Word(&REPLACEMENTS);
        /// The required nested argument by which an element of a list or set is found again.
        Optional MATCHED_BY = "matched_by": Text;
        /// Its names in older schema versions.
        Optional RENAMED = "renamed": List(&Form::Record(&state::RENAME));
    }

    pub mod attribute_only {
        /// An attribute of `shared.yaml` to start from. Keys given here win.
        Optional USE = "use": Text;
        /// Its type, such as `string`, `integer`, `list(number)` or `dynamic`.
        Optional TYPE = "type": Text;
        /// How its nested `attributes` are collected, when it has those and no `type`. The default
        /// is `single`.
        Optional NESTING = "nesting": Word(&ATTRIBUTE_NESTINGS);
        /// The configuration may set it.
        Optional OPTIONAL = "optional": Flag;
        /// The provider fills it in. With `optional` too, only when the configuration does not.
        Optional COMPUTED = "computed": Flag;
        /// Its value when the configuration sets none. Implies `optional`.
        Optional DEFAULT = "default": Literal;
        /// Plans hide its value, and so does `{:?}` in Rust.
        Optional SENSITIVE = "sensitive": Flag;
        /// Hand-written behaviour sees it, and no plan or state holds it. It needs a CLI of 1.11 or
        /// later, and cannot be on or in a set.
        Optional WRITE_ONLY = "write_only": Flag;
    }

    pub mod block_only {
        /// How the blocks are collected.
        Required NESTING = "nesting": Word(&BLOCK_NESTINGS);
    }

    pub mod filling {
        /// The plan rule that fills it in. Implies `computed`.
        Optional RULE = "rule": Form::Record(&rule::RULE);
        /// Hand-written behaviour fills it once, so it stays known when the resource is updated.
        /// Without this, it is unknown in every update.
        Optional STABLE = "stable": Flag;
        /// While it is unknown, the plan already says that it is not null.
        Optional NEVER_NULL = "never_null": Flag;
        /// While this string is unknown, the plan already says that it starts with this text.
        Optional PREFIX = "prefix": Text;
        /// Like `prefix`, with the value of this string argument. A null or unknown one gives none.
        Optional PREFIX_FROM = "prefix_from": Text;
    }

    pub mod watching {
        /// When this argument changes, the rules forget the prior state, as at creation.
        Optional STARTS_AFRESH = "starts_afresh": Flag;
        /// Plans keep the first value of this optional argument that was not null, and ignore later
        /// ones until an argument with `starts_afresh` changes.
        Optional KEEPS_FIRST = "keeps_first": Flag;
        /// The error of a plan that does not fully know this attribute.
        Optional MUST_BE_KNOWN = "must_be_known": Form::Record(&REFUSAL_RECORD);
        /// A warning that each plan shows while this argument is neither null nor `false`.
        Optional WARNING = "warning": Form::Record(&WARNING_RECORD);
    }

    pub mod warning {
        /// The message's first line.
        Required SUMMARY = "summary": Text;
        /// What the user should know or do.
        Required DETAIL = "detail": Text;
    }

    pub mod refusal {
        /// A bool argument. Setting it to `false` turns the error into a warning.
        Optional SWITCH = "switch": Text;
    }
}
