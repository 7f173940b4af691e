//! What is sent to an API: a value under wire names.

use crate::value::{Number, Step};

#[derive(PartialEq)]
pub enum Tree {
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    List(Vec<Branch>),
    Map(Vec<(String, Branch)>),
}

#[derive(PartialEq)]
pub struct Branch {
    /// The step from the parent to this branch, for the path of an error.
    pub step: Step<'static>,
    pub tree: Tree,
}

impl Tree {
    /// The JSON merge patch (RFC 7386) that turns `before` into this.
    pub fn patch_from(self, before: Self) -> Self {
        let Self::Map(mut removed) = before else { return self };
        let Self::Map(entries) = self else { return self };
        let mut patch = Vec::new();
        for (key, Branch { step, tree }) in entries {
            let position = removed.iter().position(|(old_key, _)| *old_key == key);
            let old = position.map_or(Self::Null, |position| removed.remove(position).1.tree);
            if tree != old {
                patch.push((key, Branch { step, tree: tree.patch_from(old) }));
            }
        }
        let nulls = removed.into_iter().map(|(key, old)| (key, Branch { tree: Self::Null, ..old }));
        Self::Map(patch.into_iter().chain(nulls).collect())
    }

    /// JSON text with every digit, which serde's numbers could not hold.
    pub fn to_json(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Null => "null".to_owned(),
            Self::Bool(flag) => flag.to_string(),
            Self::Number(number) => digits(number),
            Self::String(text) => quoted(text),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(|item| item.tree.to_json()).collect();
                format!("[{}]", items.join(","))
            }
            Self::Map(entries) => {
                let entries: Vec<_> = (entries.iter())
                    .map(|(key, entry)| format!("{}:{}", quoted(key), entry.tree.to_json()))
                    .collect();
                format!("{{{}}}", entries.join(","))
            }
        }
    }
}

/// The number without the zeros that end a fraction, so that `2.0` is whole.
pub fn digits(number: &Number) -> String {
    let text = number.to_string();
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}
