//! Nodes to the model, with every check that needs to know what a key means.
//!
//! A model that comes with mistakes is thrown away, so a part that is wrong may be left out or
//! filled with anything that lets the other checks run.

pub mod api;
mod attribute;
mod body;
mod constraints;
mod example;
mod function;
mod header;
mod identity;
mod literal;
pub mod names;
mod placement;
mod promise;
mod reference;
mod reuse;
mod rule;
mod scope;
mod shared;
mod state;
mod timeouts;
mod wire;

use provider_address::Origin;
pub use shared::Shared;

use self::placement::Place;
use self::reference::Pending;
use crate::grammar::Key;
use crate::grammar::attribute::attribute_only::DEFAULT;
use crate::grammar::file::{UNKNOWN_SETTINGS_WORDS, behaviour, provider};
use crate::grammar::state::stored;
use crate::grammar::wire::Case;
use crate::mistakes::{Mistakes, Span};
use crate::model::{Body, Declared, Definition, Kind};
use crate::node::Node;

/// The lowering of one file.
pub struct Lowering<'a> {
    provider: &'a str,
    origin: &'a Origin,
    kind: Kind,
    shared: &'a Shared,
    mistakes: &'a mut Mistakes,
    hand_written: bool,
    has_api: bool,
    version: u32,
    /// How much the file has taken from `shared.yaml`.
    borrowed: usize,
    wire_case: Case,
    /// The nested attributes and blocks that enclose the one at hand.
    enclosing: Vec<String>,
    references: Vec<Pending>,
}

impl<'a> Lowering<'a> {
    pub fn new(
        provider: &'a str,
        origin: &'a Origin,
        kind: Kind,
        shared: &'a Shared,
        mistakes: &'a mut Mistakes,
    ) -> Self {
        Self {
            provider,
            origin,
            kind,
            shared,
            mistakes,
            hand_written: kind.is_request(),
            has_api: false,
            version: 0,
            borrowed: 0,
            wire_case: str::to_owned,
            enclosing: Vec::new(),
            references: Vec::new(),
        }
    }

    pub fn definition(&mut self, name: &str, node: &Node) -> Definition {
        self.has_api = self.api_entry(node).is_some();
        self.hand_written &= !self.has_api;
        // When the key itself is mistaken, assume whatever leads to no further messages.
        if let Some(flag) = node.get(behaviour::HAND_WRITTEN) {
            self.hand_written = flag.as_flag().unwrap_or(true);
        }
        if let Some(version) = node.get(stored::VERSION) {
            self.version = version.as_count().unwrap_or(u32::MAX);
        }
        let mistakes_before = self.mistakes.count();
        let mut scope = self.body(node, Place::TOP);
        self.check_references(&scope.body, mistakes_before);
        let timeouts = self.timeouts(node, &mut scope.body);
        Definition {
            header: self.header(name, node),
            version: self.version,
            upgrade: self.upgrade(node),
            hand_written: self.hand_written,
            api: self.api(node, &scope),
            identity: self.identity(node, &scope),
            import: self.import(node, &scope),
            moves: self.moves(node, &scope),
            timeouts,
            unknown_settings: node
                .word_of(provider::UNKNOWN_SETTINGS, &UNKNOWN_SETTINGS_WORDS)
                .unwrap_or(self.default_for_unknown_settings()),
            offline: node.flag_of(provider::OFFLINE),
            body: scope.body,
        }
    }

    pub fn meta(&mut self, node: &Node) -> Body {
        let mistakes_before = self.mistakes.count();
        let body = self.members(node.entries_of(provider::META), &[], Place::META).body;
        self.check_references(&body, mistakes_before);
        body
    }

    /// Whether anything but plan rules runs for it.
    fn has_behaviour(&self) -> bool {
        self.hand_written || self.has_api
    }

    /// The type that stands after the key.
    fn declared(&mut self, node: &Node, key: Key) -> Option<Declared> {
        let written = node.get(key)?;
        self.accept(&written.at, written.text()?.parse())
    }

    fn report(&mut self, at: &Span, message: impl Into<String>) {
        self.mistakes.add(at, message);
    }

    /// Reports a mistake and returns `None`, to give up on the part at hand.
    fn refuse<T>(&mut self, at: &Span, message: impl Into<String>) -> Option<T> {
        self.report(at, message);
        None
    }

    fn accept<T>(&mut self, at: &Span, checked: Result<T, String>) -> Option<T> {
        match checked {
            Ok(value) => Some(value),
            Err(message) => self.refuse(at, message),
        }
    }

    /// Reports each of the keys that the node has switched on. `why` continues "`key` …".
    fn forbid(&mut self, node: &Node, keys: impl IntoIterator<Item = Key>, why: &str) {
        for key in keys {
            let Some(entry) = node.sound_entry(key) else { continue };
            let is_off = key != DEFAULT && entry.value.as_flag() == Some(false);
            if !is_off {
                self.report(&entry.at, format!("`{key}` {why}"));
            }
        }
    }
}
