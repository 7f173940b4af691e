//! Builds the stand-in for `per_entry`: the entries that are known now, filled up from those that
//! were known before.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use provider_runtime::Value;

use super::Marked;
use super::marked::Entry;
use super::records::KnownEntries;

/// Sorts the entries into known and unknown, if the value is a collection.
pub fn known_entries(value: &Marked, initial: Option<&Marked>) -> Option<KnownEntries> {
    let (known, unknown): (Vec<Entry>, Vec<Entry>) =
        value.entries().into_iter().partition(|entry| entry.marked.value.is_fully_known());
    let mut entries = KnownEntries {
        known: value.with_entries(known)?,
        unknown_keys: Value::tuple(unknown.into_iter().map(|entry| Value::String(entry.key))),
        over_initial: None.into(),
    };
    if let Some(initial) = initial.filter(|initial| initial.value.is_fully_known()) {
        entries.over_initial = merge(&entries, initial).into();
    }
    Some(entries)
}

/// The known entries, filled up from `before`. `None` if the two are too unlike to mix, such as a
/// map and a list: the whole of `before` is then the only stand-in that destroys nothing.
pub fn merge(now: &KnownEntries, before: &Marked) -> Option<Marked> {
    if are_unlike(now, before) {
        return None;
    }
    let earlier = before.entries();
    let entries = if is_keyed(&now.known.value) {
        fill_unknown_keys(now, earlier)
    } else {
        keep_vanished(now.known.entries(), earlier)
    };
    now.known.with_entries(entries)
}

/// What a stand-in holds in place of the entries that are unknown.
#[derive(Debug, PartialEq)]
pub enum HeldBack<'a> {
    /// The keys of a map's entries that have their earlier value, or are left out.
    Keys(Vec<&'a Value>),
    /// The elements that a list or set no longer shows, and keeps.
    Elements(Vec<Marked>),
    /// The whole stand-in, since it and the value were too unlike to mix.
    Everything,
}

pub fn held_back<'a>(now: &'a KnownEntries, stand_in: &Marked) -> HeldBack<'a> {
    if are_unlike(now, stand_in) {
        return HeldBack::Everything;
    }
    if is_keyed(&now.known.value) {
        return HeldBack::Keys(now.unknown_keys.children().map(|(_, key)| key).collect());
    }
    let mut unmatched: BTreeMap<&Value, usize> = BTreeMap::new();
    for (_, element) in now.known.value.children() {
        *unmatched.entry(element).or_default() += 1;
    }
    let mut kept = Vec::new();
    for entry in stand_in.entries() {
        match unmatched.get_mut(&entry.marked.value) {
            Some(count) if *count > 0 => *count -= 1,
            _ => kept.push(entry.marked),
        }
    }
    HeldBack::Elements(kept)
}

fn are_unlike(now: &KnownEntries, before: &Marked) -> bool {
    let is_scalar = matches!(before.value, Value::Bool(_) | Value::Number(_) | Value::String(_));
    let has_entries = before.value.children().next().is_some();
    is_scalar || has_entries && is_keyed(&before.value) != is_keyed(&now.known.value)
}

fn is_keyed(value: &Value) -> bool {
    matches!(value, Value::Map(..) | Value::Object(_))
}

fn fill_unknown_keys(now: &KnownEntries, earlier: Vec<Entry>) -> Vec<Entry> {
    let unknown_keys: BTreeSet<&Value> = now.unknown_keys.children().map(|(_, key)| key).collect();
    let mut entries = now.known.entries();
    for entry in earlier {
        if unknown_keys.contains(&Value::from(entry.key.as_str())) {
            entries.push(entry);
        }
    }
    entries
}

/// The known elements, together with the earlier ones that are no longer among them. Each of the
/// latter goes back behind the element that it followed, so `count` moves no index needlessly.
fn keep_vanished(known: Vec<Entry>, earlier: Vec<Entry>) -> Vec<Entry> {
    let mut unmatched: BTreeMap<&Value, VecDeque<usize>> = BTreeMap::new();
    for (position, entry) in known.iter().enumerate() {
        unmatched.entry(&entry.marked.value).or_default().push_back(position);
    }
    let mut at_start = Vec::new();
    let mut behind = vec![Vec::new(); known.len()];
    let mut neighbour = None;
    for entry in earlier {
        let survivor = unmatched.get_mut(&entry.marked.value).and_then(VecDeque::pop_front);
        match (survivor, neighbour) {
            (Some(position), _) => neighbour = Some(position),
            (None, Some(position)) => behind[position].push(entry),
            (None, None) => at_start.push(entry),
        }
    }

    let mut merged = at_start;
    for (entry, followers) in known.into_iter().zip(behind) {
        merged.push(entry);
        merged.extend(followers);
    }
    merged
}
