//! Nodes to the model, with every check that needs to know what a key means.
//!
//! A model that comes with mistakes is thrown away, so a part that is wrong may be left out or
//! filled with anything that lets the other checks run.

mod attribute;
mod body;
mod constraints;
mod function;
mod header;
mod literal;
pub mod names;
mod rule;
mod shared;
mod state;

pub use shared::Shared;

use self::body::Place;
use crate::mistakes::{Mistakes, Span};
use crate::model::{Body, Definition, Kind, Type};
use crate::yaml::Node;

/// The lowering of one file.
pub struct Lowering<'a> {
    provider: &'a str,
    kind: Kind,
    shared: &'a Shared,
    mistakes: &'a mut Mistakes,
    hand_written: bool,
    version: u32,
    /// How much the file has taken from `shared.yaml`.
    borrowed: usize,
}

impl<'a> Lowering<'a> {
    pub fn new(
        provider: &'a str,
        kind: Kind,
        shared: &'a Shared,
        mistakes: &'a mut Mistakes,
    ) -> Self {
        Self { provider, kind, shared, mistakes, hand_written: false, version: 0, borrowed: 0 }
    }

    pub fn definition(&mut self, name: &str, node: &Node) -> Definition {
        // When the key itself is mistaken, assume whatever leads to no further messages.
        self.hand_written =
            node.get("hand_written").is_some_and(|flag| flag.as_flag() != Some(false));
        self.version =
            node.get("version").map_or(0, |version| version.as_count().unwrap_or(u32::MAX));
        let scope = self.body(node, Place::TOP);
        Definition {
            header: self.header(name, node),
            version: self.version,
            hand_written: self.hand_written,
            import: node.entry("import").and_then(|import| self.import(import, &scope)),
            moves: self.moves(node, &scope),
            body: scope.body,
        }
    }

    pub fn meta(&mut self, node: &Node) -> Body {
        self.members(node.entries_of("meta"), &[], Place::META).body
    }

    fn ty(&mut self, node: &Node) -> Option<Type> {
        let parsed = node.text()?.parse();
        self.accept(&node.at, parsed)
    }

    fn report(&mut self, at: &Span, message: impl Into<String>) {
        self.mistakes.add(at, message);
    }

    /// Reports and gives up on the part at hand.
    fn refuse<T>(&mut self, at: &Span, message: impl Into<String>) -> Option<T> {
        self.report(at, message);
        None
    }

    fn accept<T>(&mut self, at: &Span, checked: Result<T, String>) -> Option<T> {
        checked.map_or_else(|message| self.refuse(at, message), Some)
    }

    /// Reports the key, if the node has it and it is not switched off. `why` continues "`key` …".
    fn forbid(&mut self, node: &Node, key: &str, why: &str) {
        let is_off = |value: &Node| {
            value.is_mistaken() || key != "default" && value.as_flag() == Some(false)
        };
        if let Some(entry) = node.entry(key).filter(|entry| !is_off(&entry.value)) {
            self.report(&entry.at, format!("`{key}` {why}"));
        }
    }
}
