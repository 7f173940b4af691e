//! A YAML file as a tree of nodes that know their place.
//!
//! Scalars stay text until the grammar says what they are. So quotes change nothing, and a
//! number keeps every digit.

use crate::grammar::{Key, Words};
use crate::mistakes::Span;

#[derive(Clone, Debug)]
pub struct Node {
    pub at: Span,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Scalar {
        text: String,
        /// Whether it is written with no quotes, tag or block sign.
        is_plain: bool,
    },
    List(Vec<Node>),
    Map(Vec<Entry>),
    /// A node whose mistake has been reported. It reads as nothing, so that one slip gives one
    /// message.
    Mistaken,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub at: Span,
    pub value: Node,
}

impl Node {
    pub fn entries(&self) -> &[Entry] {
        if let Content::Map(entries) = &self.content { entries } else { &[] }
    }

    pub fn items(&self) -> &[Node] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let Content::Scalar { text, .. } = &self.content { Some(text) } else { None }
    }

    pub fn as_flag(&self) -> Option<bool> {
        self.text()?.to_ascii_lowercase().parse().ok()
    }

    pub fn as_count(&self) -> Option<u32> {
        self.text()?.parse().ok()
    }

    pub fn is_null(&self) -> bool {
        let Content::Scalar { text, is_plain: true } = &self.content else { return false };
        matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL")
    }

    pub fn is_mistaken(&self) -> bool {
        matches!(self.content, Content::Mistaken)
    }

    pub fn entry_named(&self, name: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == name)
    }

    pub fn entry(&self, key: Key) -> Option<&Entry> {
        self.entry_named(key.name())
    }

    /// The entry, unless its value has been reported already.
    pub fn sound_entry(&self, key: Key) -> Option<&Entry> {
        self.entry(key).filter(|entry| !entry.value.is_mistaken())
    }

    pub fn has(&self, key: Key) -> bool {
        self.entry(key).is_some()
    }

    pub fn get(&self, key: Key) -> Option<&Node> {
        Some(&self.entry(key)?.value)
    }

    pub fn text_of(&self, key: Key) -> Option<&str> {
        self.get(key)?.text()
    }

    pub fn flag_of(&self, key: Key) -> Option<bool> {
        self.get(key)?.as_flag()
    }

    pub fn is_on(&self, key: Key) -> bool {
        self.flag_of(key) == Some(true)
    }

    pub fn word_of<T: Clone>(&self, key: Key, words: &Words<T>) -> Option<T> {
        words.meaning(self.text_of(key)?)
    }

    pub fn items_of(&self, key: Key) -> &[Node] {
        self.get(key).map_or(&[], Self::items)
    }

    pub fn entries_of(&self, key: Key) -> &[Entry] {
        self.get(key).map_or(&[], Self::entries)
    }

    /// What a copy costs: one for each node and each byte of text.
    pub fn weight(&self) -> usize {
        let text = self.text().map_or(0, str::len);
        let keys: usize = self.entries().iter().map(|entry| entry.key.len()).sum();
        let children: usize = self.children().map(Self::weight).sum();
        1 + text + keys + children
    }

    /// How many levels lie below it.
    pub fn height(&self) -> usize {
        self.children().map(|child| child.height() + 1).max().unwrap_or(0)
    }

    fn children(&self) -> impl Iterator<Item = &Node> {
        self.items().iter().chain(self.entries().iter().map(|entry| &entry.value))
    }
}
