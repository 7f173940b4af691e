//! The smallest places at which a value differs from what it was, also inside a string of JSON.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::plan::Part;
use crate::source::expr::Key;

/// One place at which the old and the new value differ. They may be secret, so it has no `Debug`.
pub struct ValueDifference {
    pub path: Vec<Key>,
    pub before: Value,
    pub after: Value,
    /// Whether the values surely differ. False if the new one is unknown and may turn out the same.
    pub is_sure: bool,
    pub has_unknown: bool,
    /// Whether the CLI marks some of either value as sensitive.
    pub is_marked: bool,
    /// Whether only the form differs: null and empty, or two layouts of the same JSON.
    pub is_of_form: bool,
}

/// The differences in `part`, which lies at `path` of its object.
pub fn differences(part: Part, path: &[Key]) -> Vec<ValueDifference> {
    if !part.has_unknown() && part.before == part.after {
        return Vec::new();
    }
    let inner = if part.is_sensitive() || part.is_unknown() { None } else { inside(part, path) };
    let is_of_form = match inner {
        Some(inner) if !inner.is_empty() => return inner,
        Some(_) => true,
        None => !part.has_unknown() && is_blank(part.before) && is_blank(part.after),
    };
    vec![ValueDifference {
        path: path.to_vec(),
        before: part.before.clone(),
        after: part.after.clone(),
        is_sure: part.surely_changes(),
        has_unknown: part.has_unknown(),
        is_marked: part.has_sensitive(),
        is_of_form,
    }]
}

/// The keys of an object before and after.
pub fn all_keys(part: Part) -> BTreeSet<Key> {
    let old = part.before.as_object().into_iter().flat_map(|fields| fields.keys());
    old.map(|key| Key::from(key.as_str())).chain(part.keys()).collect()
}

impl ValueDifference {
    /// Whether both tell of the same change. An element of a set has no fixed position.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let names = |it: &Self| -> Vec<Key> {
            it.path.iter().filter(|key| key.parse::<usize>().is_err()).cloned().collect()
        };
        self.is_sure == other.is_sure
            && self.after == other.after
            && (!self.after.is_null() || self.before == other.before)
            && names(self) == names(other)
    }
}

/// The differences between the parts of the old and the new value. `None` unless both have parts
/// that can be compared.
fn inside(part: Part, path: &[Key]) -> Option<Vec<ValueDifference>> {
    let under = |key: Key, part: Part| differences(part, &[path, &[key]].concat());
    match (part.before, part.after) {
        (Value::Object(_), Value::Object(_)) => {
            let keys = all_keys(part).into_iter();
            Some(keys.flat_map(|key| under(key.clone(), part.child(&key))).collect())
        }
        (Value::Array(old), Value::Array(new)) => {
            let pairs = unequal_elements(part, old.len(), new.len()).into_iter();
            let of_pair = |(old, new): Pair| {
                under(new.or(old).unwrap_or_default().to_string().into(), part.elements(old, new))
            };
            Some(pairs.flat_map(of_pair).collect())
        }
        (Value::String(old), Value::String(new)) => {
            let (old, new) = (document(old)?, document(new)?);
            Some(differences(Part::known(&old, &new), path))
        }
        _ => None,
    }
}

/// The old and the new position of an element. One that is added or removed lacks one of them.
type Pair = (Option<usize>, Option<usize>);

/// Pairs the elements of the old and the new list that differ. Those that stay are left out, so
/// that one removed element, such as a policy's statement, does not shift all the others.
fn unequal_elements(list: Part, old_length: usize, new_length: usize) -> Vec<Pair> {
    let stays = |old, new| {
        let element = list.elements(Some(old), Some(new));
        !element.has_unknown() && element.before == element.after
    };
    let mut pairs = Vec::new();
    let (mut next_old, mut next_new) = (0, 0);
    for new in 0..=new_length {
        let anchor = match new == new_length {
            true => Some(old_length),
            false => (next_old..old_length).find(|&old| stays(old, new)),
        };
        let Some(old) = anchor else { continue };
        let (mut gone, mut come) = (next_old..old, next_new..new);
        let gap = std::iter::repeat_with(|| (gone.next(), come.next()));
        pairs.extend(gap.take_while(|pair| *pair != (None, None)));
        (next_old, next_new) = (old + 1, new + 1);
    }
    pairs
}

fn document(text: &str) -> Option<Value> {
    serde_json::from_str(text).ok().filter(|it: &Value| it.is_object() || it.is_array())
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::address::syntax::attribute_path;

    fn check(before: Value, after: Value, expected: &[&str]) {
        let found = differences(Part::known(&before, &after), &["it".into()]);
        let line = |it: &ValueDifference| {
            format!("{}: {} -> {}", attribute_path(&it.path), it.before, it.after)
        };
        assert_eq!(Vec::from_iter(found.iter().map(line)), expected);
    }

    #[test]
    fn json_in_a_string_is_compared_member_by_member() {
        let (old, new) = (r#"{"a": {"b": 1}, "c": 2}"#, r#"{"c":2,"a":{"b":3}}"#);
        check(json!(old), json!(new), &["it.a.b: 1 -> 3"]);
    }

    #[test]
    fn another_layout_of_the_same_json_is_still_a_difference() {
        check(json!("[1]"), json!("[ 1 ]"), &[r#"it: "[1]" -> "[ 1 ]""#]);
    }

    #[test]
    fn a_removed_element_shifts_no_other() {
        check(json!([1, 2, 3, 4]), json!([1, 3, 5]), &["it[1]: 2 -> null", "it[2]: 4 -> 5"]);
    }

    #[test]
    fn another_order_is_a_difference() {
        check(json!([1, 2]), json!([2, 1]), &["it[0]: 1 -> null", "it[1]: null -> 1"]);
    }
}
