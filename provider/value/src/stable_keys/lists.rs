//! The strings in which the module passes a digest or a key for each element.

use provider_runtime::Result;

use super::assign::Slot;
use super::explain::mismatch;
use crate::json_text;

/// Stands for the digest of an element that is not fully known.
const UNKNOWN: &str = "?";

pub fn join_digests(digests: &[Option<String>]) -> String {
    let words: Vec<&str> = digests.iter().map(|it| it.as_deref().unwrap_or(UNKNOWN)).collect();
    words.join(" ")
}

pub fn split_digests(line: &str) -> impl Iterator<Item = Option<&str>> {
    line.split_ascii_whitespace().map(|word| (word != UNKNOWN).then_some(word))
}

/// Writes the keys as a JSON list, since a key can hold any character.
pub fn join_keys(keys: &[impl serde::Serialize]) -> String {
    json_text::in_ascii(serde_json::to_string(keys).expect("keys are plain data"))
}

pub fn split_keys(json: &str) -> Result<Vec<String>> {
    serde_json::from_str(json).map_err(|_| mismatch("keys", "must be a JSON list of strings"))
}

/// Pairs each digest that an apply stored with its key.
pub fn slots<'a>(digests: &'a str, keys: &'a [String]) -> Vec<Slot<'a>> {
    digests.split_ascii_whitespace().zip(keys).map(|(digest, key)| Slot { digest, key }).collect()
}
