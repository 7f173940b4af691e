//! Every key and word of the schema language, each spelled once.
//!
//! Files are checked against this, and the JSON Schemas and the manual's key tables are made from
//! it. `lower` names a key by its constant, so a key that nothing reads is dead code and does not
//! compile.
#![deny(dead_code)]

/// Declares a table of keys as a module: a [`Key`] for each, and `KEYS` with their definitions.
/// A key's doc comment is the help that users see.
macro_rules! keys {
    ($(pub mod $table:ident {
        $($(#[doc = $help:literal])+ $need:ident $constant:ident = $name:literal: $form:expr;)+
    })+) => {$(
        pub mod $table {
            use super::*;

            $($(#[doc = $help])+ pub const $constant: Key = Key($name);)+

            pub static KEYS: Table = Table { module: module_path!(), definitions: &[$(Definition {
                key: Key($name),
                form: $form,
                need: Need::$need,
                doc_comment: concat!($($help),+),
            }),+] };
        }
    )+};
}

pub mod api;
pub mod attribute;
pub mod constraint;
pub mod file;
pub mod function;
pub mod page;
pub mod rule;
pub mod state;
pub mod timeouts;
pub mod wire;

use std::fmt;

use Form::{Count, Flag, List, Literal, Map, Text, Word, WordOrRecord};

/// The name of a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key(&'static str);

pub struct Definition {
    pub key: Key,
    pub form: Form,
    pub need: Need,
    doc_comment: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Required,
    Optional,
}

/// What may stand after a key.
pub enum Form {
    Text,
    Flag,
    /// A whole number, zero or more.
    Count,
    /// A value whose form depends on the attribute's type.
    Literal,
    Word(&'static dyn Spellings),
    List(&'static Form),
    /// A mapping whose keys the file's author chooses.
    Map(&'static Form),
    Record(&'static Record),
    WordOrRecord(&'static dyn Spellings, &'static Record),
}

const NAMES: Form = List(&Text);

/// Keys that always appear in the same records.
pub struct Table {
    module: &'static str,
    definitions: &'static [Definition],
}

/// A YAML mapping with fixed keys.
pub struct Record {
    pub name: &'static str,
    tables: &'static [&'static Table],
}

/// The words that a key takes, each with what it means.
pub struct Words<T: 'static>(&'static [(&'static str, T)]);

/// [`Words`] without their meanings.
pub trait Spellings: Sync {
    fn spellings(&self) -> Vec<&'static str>;
}

impl Key {
    pub fn name(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Definition {
    pub fn help(&self) -> &'static str {
        self.doc_comment.trim_start()
    }
}

impl Table {
    /// Its module's path below this one, such as `rule::fill`.
    pub fn name(&self) -> &'static str {
        self.module.trim_start_matches(concat!(module_path!(), "::"))
    }

    pub fn definitions(&self) -> &'static [Definition] {
        self.definitions
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        self.definitions.iter().map(|definition| definition.key)
    }
}

impl Record {
    pub fn tables(&self) -> &'static [&'static Table] {
        self.tables
    }

    pub fn definitions(&self) -> impl Iterator<Item = &'static Definition> + use<> {
        self.tables.iter().flat_map(|table| table.definitions)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.definitions().map(|definition| definition.key.name())
    }
}

impl<T: Clone> Words<T> {
    pub fn meaning(&self, word: &str) -> Option<T> {
        let (_, meaning) = self.0.iter().find(|(spelling, _)| *spelling == word)?;
        Some(meaning.clone())
    }
}

impl<T: Sync> Spellings for Words<T> {
    fn spellings(&self) -> Vec<&'static str> {
        self.0.iter().map(|(spelling, _)| *spelling).collect()
    }
}
