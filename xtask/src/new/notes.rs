//! What a conversion guessed or left out, for its author to look through.

use std::collections::BTreeMap;

/// A kind of note.
pub trait Heading: Ord {
    fn heading(&self) -> String;
}

/// The places of each kind of note, such as `resource aws_instance.root_block_device.iops`.
pub struct Notes<K>(BTreeMap<K, Vec<String>>);

impl<K> Default for Notes<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Heading> Notes<K> {
    pub fn add(&mut self, kind: K, place: &str) {
        self.0.entry(kind).or_default().push(place.escape_debug().to_string());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each kind with its count, and with its first places.
    pub fn list(&self, most_places: usize) -> String {
        let mut text = String::new();
        for (kind, places) in &self.0 {
            text += &format!("{} ({}):\n", kind.heading(), places.len());
            for place in places.iter().take(most_places) {
                text += &format!("  {place}\n");
            }
            if places.len() > most_places {
                text += "  …\n";
            }
        }
        text
    }
}
