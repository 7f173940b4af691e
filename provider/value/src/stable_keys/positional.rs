//! The two forms in which `value_stable_keys` holds a string for each element.
//!
//! The module of version 0.7 uses lists. To print a list whose length changes, the CLI takes memory
//! that grows with the square of that length, so today's module uses maps by position.

use std::collections::BTreeMap;

use provider_runtime::{Attr, Result};

use super::mismatch;

type ByPosition = BTreeMap<String, Attr<String>>;

/// A list attribute, and the map attribute that takes its place. Each comes with its name.
pub struct Positional<'a> {
    pub list: (&'static str, &'a Attr<Vec<Attr<String>>>),
    pub map: (&'static str, &'a Attr<ByPosition>),
}

impl<'a> Positional<'a> {
    /// The name of the attribute that is in use.
    pub fn name(&self) -> &'static str {
        if self.map.1.is_null() { self.list.0 } else { self.map.0 }
    }

    /// The strings in order, with `None` for one that is unknown.
    pub fn read(&self) -> Result<Vec<Option<&'a str>>> {
        let entries: Vec<Option<&Attr<String>>> = match (self.list.1, self.map.1) {
            (_, Attr::Known(map)) => (0..map.len()).map(|at| map.get(&at.to_string())).collect(),
            (Attr::Known(list), Attr::Null) => list.iter().map(Some).collect(),
            _ => return Err(mismatch(self.name(), "must have a length that is known at plan")),
        };
        let read_entry = |entry: Option<&'a Attr<String>>| match entry {
            Some(Attr::Known(text)) => Ok(Some(text.as_str())),
            Some(Attr::Unknown(_)) => Ok(None),
            Some(Attr::Null) | None => {
                Err(mismatch(self.name(), "must have a string for each position, from 0 up"))
            }
        };
        entries.into_iter().map(read_entry).collect()
    }
}

pub fn by_position(strings: Vec<String>) -> ByPosition {
    (0_usize..).zip(strings).map(|(position, text)| (position.to_string(), text.into())).collect()
}
