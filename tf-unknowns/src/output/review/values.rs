//! An attribute's old and new value, as lines.

use serde_json::Value;

use crate::review::{Attribute, Values};

/// The most bytes of an old and a new value that share one line. Longer ones get a line each.
const MAX_ON_ONE_LINE: usize = 60;

pub fn lines(attribute: &Attribute) -> Vec<String> {
    let path = &attribute.path;
    let Some(Values { before, after }) = &attribute.values else {
        return vec![format!("{path} differs (sensitive)")];
    };
    let (old, new) = match (before, after) {
        (Value::String(old), Value::String(new)) if old.trim().contains('\n') => {
            unequal_lines(old, new)
        }
        _ => {
            let (old, new) = (before.to_string(), after.to_string());
            if old.len() + new.len() <= MAX_ON_ONE_LINE && !attribute.has_unknown {
                return vec![format!("{path}: {old} -> {new}")];
            }
            let unless_null =
                |value: &Value, text| Vec::from_iter((!value.is_null()).then_some(text));
            (unless_null(before, old), unless_null(after, new))
        }
    };
    let note = if attribute.has_unknown { " (in part known after apply)" } else { "" };
    let old = old.into_iter().map(|line| format!("  - {line}"));
    let new = new.into_iter().map(|line| format!("  + {line}"));
    [format!("{path}:{note}")].into_iter().chain(old).chain(new).collect()
}

/// The lines of both texts, without those that both start and end with.
fn unequal_lines(old: &str, new: &str) -> (Vec<String>, Vec<String>) {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split('\n')));
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let middle = |lines: &[&str]| lines[..lines.len() - end].iter().map(|&it| it.into()).collect();
    (middle(old), middle(new))
}
