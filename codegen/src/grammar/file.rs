//! The keys at the top of each kind of file.

use super::attribute::{ATTRIBUTE_FORM, blocks, members};
use super::*;
use crate::model::{Kind, UnknownSettings};

pub fn record_of(kind: Kind) -> &'static Record {
    match kind {
        Kind::Provider => &PROVIDER,
        Kind::Resource => &RESOURCE,
        Kind::DataSource => &DATA_SOURCE,
        Kind::EphemeralResource => &EPHEMERAL_RESOURCE,
        Kind::ListResource => &LIST_RESOURCE,
        Kind::Action => &ACTION,
        Kind::Function => &FUNCTION,
    }
}

/// The record at the top of each kind of file.
pub fn all_records() -> impl Iterator<Item = &'static Record> {
    let kinds = [Kind::Provider].into_iter().chain(Kind::TYPES);
    kinds.map(record_of).chain([&SHARED])
}

static PROVIDER: Record = Record {
    name: "provider",
    tables: &[
        &page::header::KEYS,
        &members::KEYS,
        &blocks::KEYS,
        &behaviour::KEYS,
        &provider::KEYS,
        &wire::provider::KEYS,
        &api::of_provider::KEYS,
    ],
};

static RESOURCE: Record = Record {
    name: "resource",
    tables: &[
        &page::header::KEYS,
        &members::KEYS,
        &blocks::KEYS,
        &behaviour::KEYS,
        &deprecation::KEYS,
        &timeouts::limited::KEYS,
        &state::stored::KEYS,
        &api::of_resource::KEYS,
    ],
};

static DATA_SOURCE: Record = Record {
    name: "data-source",
    tables: &[
        &page::header::KEYS,
        &members::KEYS,
        &blocks::KEYS,
        &behaviour::KEYS,
        &deprecation::KEYS,
        &timeouts::limited::KEYS,
        &stateless::KEYS,
        &api::of_query::KEYS,
    ],
};

static EPHEMERAL_RESOURCE: Record =
    Record { name: "ephemeral-resource", tables: without_api(&DATA_SOURCE) };

static LIST_RESOURCE: Record = Record {
    name: "list-resource",
    tables: &[
        &page::header::KEYS,
        &members::KEYS,
        &blocks::KEYS,
        &deprecation::KEYS,
        &timeouts::limited::KEYS,
        &api::of_query::KEYS,
    ],
};

static ACTION: Record = Record { name: "action", tables: without_api(&LIST_RESOURCE) };

/// The record's tables but the last, which is the one that has `api`.
const fn without_api(record: &Record) -> &'static [&'static Table] {
    record.tables.split_at(record.tables.len() - 1).0
}

static FUNCTION: Record = Record {
    name: "function",
    tables: &[&page::header::KEYS, &deprecation::KEYS, &function::signature::KEYS],
};

pub static SHARED: Record = Record { name: "shared", tables: &[&shared::KEYS] };

pub static UNKNOWN_SETTINGS_WORDS: Words<UnknownSettings> = Words(&[
    ("accept", UnknownSettings::Accept),
    ("refuse", UnknownSettings::Refuse),
    ("keep_state", UnknownSettings::KeepState),
]);

keys! {
    pub mod behaviour {
        /// `true` if it has behaviour in Rust, in `src/behaviour/`.
        Optional HAND_WRITTEN = "hand_written": Flag;
    }

    pub mod deprecation {
        /// What to use instead. A configuration that still uses this gets a warning.
        Optional DEPRECATED = "deprecated": Text;
        /// `true` if it is only there for the provider's own modules. The reference sets it apart.
        Optional INTERNAL = "internal": Flag;
    }

    pub mod stateless {
        /// A resource, by its file's name, whose attributes and blocks this data source or
        /// ephemeral resource has too, read-only.
        Optional ATTRIBUTES_FROM = "attributes_from": Text;
    }

    pub mod provider {
        /// The attributes of the `provider_meta` block, by name.
        Optional META = "meta": Map(&ATTRIBUTE_FORM);
        /// `true` if the provider reaches no service, so that its tests run without `TF_ACC`. One
        /// with no settings and no behaviour of its own is taken to be offline.
        Optional OFFLINE = "offline": Flag;
        /// What a plan does while a setting is unknown.
        Optional UNKNOWN_SETTINGS = "unknown_settings": Word(&UNKNOWN_SETTINGS_WORDS);
    }

    pub mod shared {
        /// Attributes that other files take with `use: NAME`.
        Optional ATTRIBUTES = "attributes": Map(&ATTRIBUTE_FORM);
        /// Text that descriptions and sections take with `{{NAME}}`.
        Optional TEXT = "text": Map(&Text);
    }
}
