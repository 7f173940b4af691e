//! A provider's types of one kind.

use crate::diagnostic::{Diagnostic, Result};

/// The types by name. It is a sorted list, because a map would add its code for each kind.
pub struct Table<T> {
    /// The kind, as a message calls it.
    kind: &'static str,
    /// The provider's name and version.
    owner: [&'static str; 2],
    entries: Vec<(&'static str, T)>,
}

impl<T> Table<T> {
    pub fn new(kind: &'static str, owner: [&'static str; 2]) -> Self {
        Self { kind, owner, entries: Vec::new() }
    }

    pub fn insert(&mut self, name: &'static str, entry: T) {
        match self.position(name) {
            Ok(taken) => self.entries[taken].1 = entry,
            Err(free) => self.entries.insert(free, (name, entry)),
        }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        Some(&self.entries[self.position(name).ok()?].1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        let position = self.position(name).ok()?;
        Some(&mut self.entries[position].1)
    }

    /// The type that a request names.
    pub fn find(&self, name: &str) -> Result<&T> {
        self.get(name).ok_or_else(|| unknown(self.kind, self.owner, name))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|(name, _)| *name)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|(_, entry)| entry)
    }

    fn position(&self, name: &str) -> std::result::Result<usize, usize> {
        self.entries.binary_search_by_key(&name, |(name, _)| name)
    }
}

fn unknown(kind: &str, [provider, version]: [&str; 2], name: &str) -> Diagnostic {
    let detail = format!("Provider {provider} {version} has no {kind} {name:?}.");
    Diagnostic::error(format!("Unknown {kind}"), detail)
}
