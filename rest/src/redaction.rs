//! Removes from an API's messages the values that they may repeat.
//!
//! A provider is not told which values a configuration marks as sensitive. So the text of every
//! argument is taken out where it stands as a word, and what the schema calls secret wherever it
//! is.

use std::ops::Range;

use provider_runtime::Value;
use provider_runtime::schema::{Attribute, Mode};
use serde_json::Value as Json;

use crate::instance::{Instance, text_of};
use crate::path;

const MAX_CHARACTERS: usize = 1000;

#[derive(Clone, Default)]
pub struct Redaction {
    hidden: Vec<Hidden>,
    /// The wire names of secret attributes, whose values the API may know before we do.
    secret_fields: Vec<&'static str>,
}

#[derive(Clone)]
struct Hidden {
    /// What is shown in its place.
    name: &'static str,
    /// The text to hide. It is in lower case, since an API may change the case of what it repeats.
    text: String,
    is_secret: bool,
}

impl Redaction {
    pub fn hide_secret(&mut self, name: &'static str, text: &str) {
        self.hide(name, text, true);
    }

    pub fn hide_word(&mut self, name: &'static str, text: &str) {
        self.hide(name, text, false);
    }

    pub fn hide_values_of(&mut self, instance: &Instance) {
        for (attribute, value) in instance.attributes() {
            self.hide_attribute(attribute, value, false);
        }
    }

    pub fn and(&self, other: &Self) -> Self {
        Self {
            hidden: [self.hidden.as_slice(), &other.hidden].concat(),
            secret_fields: [self.secret_fields.as_slice(), &other.secret_fields].concat(),
        }
    }

    /// The body of an answer, or any other message, as one line that is safe to show.
    pub fn apply(&self, message: &str) -> String {
        let text = match serde_json::from_str(message) {
            Ok(json) => self.spell_out(&json),
            Err(_) => message.to_owned(),
        };
        // Cutting comes last, or it could leave the first half of a secret.
        let text = self.without_values(&text).replace(char::is_control, " ");
        match text.char_indices().nth(MAX_CHARACTERS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.trim().to_owned(),
        }
    }

    fn hide_attribute(&mut self, attribute: &Attribute, value: &Value, is_in_secret: bool) {
        let is_secret = is_in_secret || attribute.sensitive || attribute.write_only;
        if is_secret && !is_in_secret {
            self.secret_fields.extend(attribute.wire_name);
        }
        let is_public =
            attribute.mode == Mode::Computed || attribute.default.as_ref() == Some(value);
        let Some((nesting, body)) = attribute.inner() else {
            if is_secret || !is_public {
                self.hide_parts(attribute.name, value, is_secret);
            }
            return;
        };
        let objects = if nesting.is_collection() {
            value.children().filter_map(|(_, element)| element.as_object()).collect()
        } else {
            Vec::from_iter(value.as_object())
        };
        for inner in &body.attributes {
            // Its field is secret even while there is no object.
            self.hide_attribute(inner, &Value::default(), is_secret);
            for object in &objects {
                self.hide_attribute(inner, &object[inner.name], is_secret);
            }
        }
    }

    fn hide_parts(&mut self, name: &'static str, value: &Value, is_secret: bool) {
        match value {
            Value::String(text) => self.hide(name, text, is_secret),
            Value::Number(_) if is_secret => {
                self.hide_word(name, &text_of(value).unwrap_or_default())
            }
            Value::Map(_, entries) if is_secret => {
                entries.keys().for_each(|key| self.hide_word(name, key));
            }
            _ => {}
        }
        for (_, part) in value.children() {
            self.hide_parts(name, part, is_secret);
        }
    }

    /// Hides the text as it is, and as a request spells it: escaped for JSON and for a URL.
    fn hide(&mut self, name: &'static str, text: &str, is_secret: bool) {
        if text.trim().is_empty() {
            return;
        }
        let quoted = Json::from(text).to_string();
        let mut spellings = vec![text.trim(), &quoted[1..quoted.len() - 1]];
        let escaped = path::escape(text);
        spellings.push(&escaped);
        spellings.dedup();
        for spelling in spellings {
            self.hidden.push(Hidden { name, text: spelling.to_ascii_lowercase(), is_secret });
        }
    }

    /// Writes JSON as plain text, with the values of secret fields hidden. Escapes are undone,
    /// since they would disguise a value.
    fn spell_out(&self, json: &Json) -> String {
        match json {
            Json::String(text) => text.clone(),
            Json::Array(items) => {
                Vec::from_iter(items.iter().map(|item| self.spell_out(item))).join("; ")
            }
            Json::Object(fields) => {
                let field = |(name, value): (&String, &Json)| match value {
                    // `{"password": ["is too short"]}` says something about the field.
                    Json::String(_) | Json::Number(_) | Json::Object(_)
                        if self.secret_fields.contains(&name.as_str()) =>
                    {
                        format!("{name}: <hidden>")
                    }
                    _ => format!("{name}: {}", self.spell_out(value)),
                };
                Vec::from_iter(fields.iter().map(field)).join(", ")
            }
            Json::Null | Json::Bool(_) | Json::Number(_) => json.to_string(),
        }
    }

    fn without_values(&self, text: &str) -> String {
        let lower_case = text.to_ascii_lowercase();
        let mut found = Vec::new();
        for hidden in &self.hidden {
            for (start, _) in lower_case.match_indices(&hidden.text) {
                let place = start..start + hidden.text.len();
                if hidden.is_secret || is_word(text, &place) {
                    found.push((place, hidden.name));
                }
            }
        }
        found.sort_by_key(|(place, _)| (place.start, usize::MAX - place.end));

        let mut shown = String::new();
        let mut done = 0;
        for (place, name) in found {
            if place.start >= done {
                shown += &format!("{}<{name}>", &text[done..place.start]);
            }
            done = done.max(place.end);
        }
        shown + &text[done..]
    }
}

fn is_word(text: &str, place: &Range<usize>) -> bool {
    !text[..place.start].ends_with(char::is_alphanumeric)
        && !text[place.end..].starts_with(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    #[test]
    fn an_argument_goes_as_a_word_and_a_secret_wherever_it_is() {
        let mut redaction = Redaction::default();
        redaction.hide_word("name", "a");
        redaction.hide_secret("key", "s3cr");
        redaction.hide_secret("pin", "cret");
        assert_eq!(redaction.apply("name 'A' has xs3crety"), "name '<name>' has x<key>y");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_spelling_of_a_secret_is_left(secret in "Z[a-zé\"\\\\/&\n ]{0,12}Q", padding in 0..1010_usize) {
            let mut redaction = Redaction::default();
            redaction.hide_secret("key", &secret);
            let request = json!({ "key": secret }).to_string();
            for repeated in [&secret, &request, &path::escape(&secret)] {
                let message = format!("{}{repeated}", "-".repeat(padding));
                for answer in [json!({ "errors": [message] }).to_string(), message] {
                    let shown = redaction.apply(&answer);
                    prop_assert!(!shown.contains(['Z', 'Q']), "{shown}");
                }
            }
        }
    }
}
