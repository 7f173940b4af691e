//! `shared.yaml`: attributes that a file takes with `use`, and text that it takes with `{{name}}`.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::Lowering;
use crate::grammar::Key;
use crate::grammar::attribute::attribute_only::USE;
use crate::grammar::file::shared;
use crate::mistakes::suggest;
use crate::node::{Content, Node};

/// The most that one file may take from `shared.yaml`, in the units of [`Node::weight`].
const MAX_BORROWED: usize = 1 << 20;

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\?\{\{ *(?<name>\w+) *\}\}").expect("the pattern is valid"));

pub enum Shared {
    Absent,
    /// The file could not be read, and that has been reported.
    Unreadable,
    Read(Node),
}

impl<'a> Lowering<'a> {
    /// An attribute's keys, together with those of the shared attribute that it uses.
    pub(super) fn with_used<'n>(&mut self, node: &'n Node) -> Option<Cow<'n, Node>> {
        let Some(name) = node.get(USE) else { return Some(Cow::Borrowed(node)) };
        let used = self.borrow(shared::ATTRIBUTES, name.text()?, name)?;
        if self.is_in_shared(name) || used.has(USE) {
            let message = "a shared attribute cannot `use` another; use a YAML anchor there";
            return self.refuse(&name.at, message);
        }
        if used.is_mistaken() {
            return None;
        }
        let used = self.fitted(used, node);
        let inherited =
            used.entries().iter().filter(|entry| node.entry_named(&entry.key).is_none());
        let entries = node.entries().iter().chain(inherited).cloned().collect();
        Some(Cow::Owned(Node { at: node.at.clone(), content: Content::Map(entries) }))
    }

    /// The text under `key`, trimmed and with shared text filled in.
    pub(super) fn prose(&mut self, node: &Node, key: Key) -> Option<String> {
        self.prose_in(node.get(key)?, key.name())
    }

    /// Like [`Self::prose`], for the value of a key that the file's author chose.
    pub(super) fn prose_in(&mut self, value: &Node, key: &str) -> Option<String> {
        let text = PLACEHOLDER.replace_all(value.text()?, |found: &Captures<'_>| {
            if let Some(escaped) = found[0].strip_prefix('\\') {
                return escaped.to_owned();
            }
            let shared = self.borrow(shared::TEXT, &found["name"], value);
            shared.and_then(Node::text).unwrap_or("?").trim().to_owned()
        });
        match text.trim() {
            "" => self.refuse(&value.at, format!("`{key}` is empty; write a sentence")),
            text => Some(text.to_owned()),
        }
    }

    fn borrow(&mut self, section: Key, name: &str, user: &Node) -> Option<&'a Node> {
        if self.borrowed > MAX_BORROWED {
            return None;
        }
        let entries = match self.shared {
            Shared::Absent => &[],
            Shared::Unreadable => return None,
            Shared::Read(file) => file.entries_of(section),
        };
        let Some(entry) = entries.iter().find(|entry| entry.key == name) else {
            let advice = suggest(name, entries.iter().map(|entry| entry.key.as_str()));
            let message = format!("shared.yaml has no `{name}` under `{section}`; {advice}");
            return self.refuse(&user.at, message);
        };
        self.borrowed += entry.value.weight();
        if self.borrowed > MAX_BORROWED {
            let message = "the file takes more than 1 MiB from shared.yaml; take less";
            return self.refuse(&user.at, message);
        }
        Some(&entry.value)
    }

    fn is_in_shared(&self, node: &Node) -> bool {
        matches!(self.shared, Shared::Read(file) if file.at.source.path == node.at.source.path)
    }
}
