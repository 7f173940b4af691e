//! `shared.yaml`: attributes that a file takes with `use`, and text that it takes with `{{name}}`.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::Lowering;
use crate::mistakes::suggest;
use crate::yaml::{Content, Node};

/// What one file may take, in the units of [`Node::size`].
const MAX_BORROWED: usize = 1 << 20;

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\\?)\{\{ *(\w+) *\}\}").expect("the pattern is valid"));

pub struct Shared {
    node: Option<Node>,
    is_unreadable: bool,
}

impl Shared {
    pub fn none() -> Self {
        Self { node: None, is_unreadable: false }
    }

    /// `None` stands for a file whose mistakes are already reported.
    pub fn new(node: Option<Node>) -> Self {
        Self { is_unreadable: node.is_none(), node }
    }
}

impl<'a> Lowering<'a> {
    /// An attribute's keys, together with those of the shared attribute that it uses.
    pub(super) fn with_used<'n>(&mut self, node: &'n Node) -> Option<Cow<'n, Node>> {
        let Some(name) = node.get("use") else { return Some(Cow::Borrowed(node)) };
        let used = self.borrow("attributes", name.text()?, name)?;
        if self.is_in_shared(name) || used.get("use").is_some() {
            return self.refuse(
                &name.at,
                "a shared attribute cannot `use` another; use a YAML anchor there",
            );
        }
        let inherited = used.entries().iter().filter(|entry| node.get(&entry.key).is_none());
        let entries = node.entries().iter().chain(inherited).cloned().collect();
        (!used.is_mistaken())
            .then(|| Cow::Owned(Node { at: node.at.clone(), content: Content::Map(entries) }))
    }

    /// The text under `key`, trimmed and with shared text filled in.
    pub(super) fn prose(&mut self, node: &Node, key: &str) -> Option<String> {
        let value = node.get(key)?;
        let text = PLACEHOLDER.replace_all(value.text()?, |found: &Captures<'_>| {
            if !found[1].is_empty() {
                return found[0][1..].to_owned();
            }
            self.borrow("text", &found[2], value)
                .and_then(Node::text)
                .unwrap_or("?")
                .trim()
                .to_owned()
        });
        match text.trim() {
            "" => self.refuse(&value.at, format!("`{key}` is empty; write a sentence")),
            text => Some(text.to_owned()),
        }
    }

    fn borrow(&mut self, section: &str, name: &str, user: &Node) -> Option<&'a Node> {
        if self.shared.is_unreadable || self.borrowed > MAX_BORROWED {
            return None;
        }
        let entries =
            self.shared.node.as_ref().map_or(&[][..], |shared| shared.entries_of(section));
        let Some(entry) = entries.iter().find(|entry| entry.key == name) else {
            let advice = suggest(name, entries.iter().map(|entry| entry.key.as_str()));
            return self.refuse(
                &user.at,
                format!("shared.yaml has no `{name}` under `{section}`; {advice}"),
            );
        };
        self.borrowed += entry.value.size().0;
        if self.borrowed > MAX_BORROWED {
            return self
                .refuse(&user.at, "the file takes more than 1 MiB from shared.yaml; take less");
        }
        Some(&entry.value)
    }

    fn is_in_shared(&self, node: &Node) -> bool {
        self.shared.node.as_ref().is_some_and(|shared| shared.at.source.path == node.at.source.path)
    }
}
