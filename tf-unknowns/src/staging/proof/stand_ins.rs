//! Made-up values for what only the apply can give, so that a trial can work out keys from them.
//!
//! An id that the service mints is sure to be new after a replacement, and so is a value that holds
//! it. Of any other unknown, nobody can tell whether it will change, so it is tried both ways.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use crate::address::Address;
use crate::plan::{Action, Change, Part, Plan};

/// The least length of a text that is looked for inside another. A shorter one could match by chance.
const DISTINCTIVE: usize = 8;
/// The shape of an id that has no older one to go by.
const ANY_ID: &str = "00000000-0000-0000-0000-000000000000";

/// What is assumed of an unknown that may or may not change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Premise {
    Stays,
    Changes,
}

pub struct StandIns {
    assumption: Premise,
    /// The stand-in for each id that a replacement takes away.
    renewed: BTreeMap<String, String>,
    /// Whether a stand-in has rested on the assumption.
    pub has_assumed: bool,
    /// Whether one stands for an attribute of a new object, which could equal any old value.
    pub has_guessed: bool,
}

impl StandIns {
    pub fn new(assumption: Premise) -> Self {
        Self { assumption, renewed: BTreeMap::new(), has_assumed: false, has_guessed: false }
    }

    pub fn learn_ids(&mut self, plan: &Plan) {
        let minted = plan.changes.iter().filter_map(minted_id);
        self.renewed.extend(minted.map(|id| (id.to_owned(), scrambled(id, id))));
    }

    /// An attribute of an instance as it is planned, with stand-ins for its unknown parts.
    pub fn for_attribute(&mut self, change: &Change, attribute: &str) -> Value {
        // The built-in resource promises that its output will be its input.
        let is_copy = change.type_name == "terraform_data" && attribute == "output";
        let part = change.whole().child(if is_copy { "input" } else { attribute });
        if attribute == "id" && part.is_unknown() && change.action() == Action::Create {
            return scrambled(ANY_ID, &change.address).into();
        }
        self.filled(part, &change.address)
    }

    fn filled(&mut self, part: Part, instance: &Address) -> Value {
        if !part.has_unknown() {
            return part.after.clone();
        }
        if part.is_unknown() {
            return self.in_place_of(part.before, instance);
        }
        let children = part.keys().into_iter();
        let children =
            children.map(|key| (key.to_string(), self.filled(part.child(&key), instance)));
        match part.is_list() {
            true => children.map(|(_, child)| child).collect(),
            false => children.collect(),
        }
    }

    fn in_place_of(&mut self, old: &Value, instance: &Address) -> Value {
        match old {
            Value::Null => {
                self.has_guessed = true;
                scrambled(ANY_ID, instance).into()
            }
            Value::String(text) => match self.with_new_ids(text) {
                Some(renewed) => renewed.into(),
                None => self.assumed(old, scrambled(text, text).into()),
            },
            Value::Bool(is_true) => self.assumed(old, (!is_true).into()),
            Value::Number(number) => {
                self.assumed(old, (number.as_f64().unwrap_or_default() + 1.0).into())
            }
            // Even its length is unknown.
            Value::Array(_) => self.assumed(old, Value::Array(Vec::new())),
            Value::Object(fields) => {
                let field = |(name, old): (&String, &Value)| match old {
                    Value::Null => (name.clone(), Value::Null),
                    _ => (name.clone(), self.in_place_of(old, instance)),
                };
                fields.iter().map(field).collect()
            }
        }
    }

    fn with_new_ids(&self, text: &str) -> Option<String> {
        let held = self.renewed.iter().filter(|(old, _)| holds(text, old));
        held.fold(None, |new, (old, id)| Some(new.as_deref().unwrap_or(text).replace(old, id)))
    }

    fn assumed(&mut self, old: &Value, changed: Value) -> Value {
        self.has_assumed = true;
        match self.assumption {
            Premise::Stays => old.clone(),
            Premise::Changes => changed,
        }
    }
}

/// Whether a text is another, or has it inside.
pub fn holds(text: &str, other: &str) -> bool {
    text == other || (other.len() >= DISTINCTIVE && text.contains(other))
}

/// The old id of a replaced object, unless the new one may be the same because it is made of
/// arguments that stay, as a bucket's is its name.
fn minted_id(change: &Change) -> Option<&str> {
    let whole = change.whole();
    let id = whole.child("id");
    let old = id.before.as_str().filter(|old| !old.is_empty() && id.is_unknown())?;
    let words = |text: &str| format!("/{}/", text.replace(|it: char| !it.is_alphanumeric(), "/"));
    let is_in_id =
        |part: &Part| part.before.as_str().is_some_and(|it| words(old).contains(&words(it)));
    let known =
        whole.keys().into_iter().map(|name| whole.child(&name)).filter(|it| !it.has_unknown());
    let parts: Vec<_> = known.filter(is_in_id).collect();
    let is_new = parts.is_empty() || parts.iter().any(|part| part.surely_changes());
    (change.action() == Action::Replace && is_new).then_some(old)
}

/// Another text of the same shape: it keeps the punctuation, and a word such as `subnet` in front of
/// digits, so that what takes an id apart still works.
fn scrambled(text: &str, seed: &(impl Hash + ?Sized)) -> String {
    let has_digits = |word: &str| word.contains(|it: char| it.is_ascii_digit());
    let is_random = |word: &str| has_digits(word) || word.chars().all(|it| it.is_ascii_hexdigit());
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    let mut other = |character: char| {
        character.hash(&mut hasher);
        let (first, count) = match character {
            '0'..='9' => (b'0', 10),
            'a'..='f' => (b'a', 6),
            'g'..='z' => (b'g', 20),
            'A'..='Z' => (b'A', 26),
            _ => return character,
        };
        let shift = 1 + (hasher.finish() % u64::from(count - 1)) as u8;
        char::from(first + (character as u8 - first + shift) % count)
    };
    let mut result = String::new();
    for piece in text.split_inclusive(|it: char| !it.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|it: char| !it.is_ascii_alphanumeric());
        match is_random(word) || !has_digits(text) {
            true => result.extend(piece.chars().map(&mut other)),
            false => result += piece,
        }
    }
    if result == text { result + "x" } else { result }
}
