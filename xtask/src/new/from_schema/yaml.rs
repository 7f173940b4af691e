//! YAML as a person would lay it out, in which another's text stays text.

use std::sync::LazyLock;

use regex_lite::Regex;

/// What the schema language would replace with shared text.
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{ *\w+ *\}\}").expect("the pattern is valid"));

/// A mapping, written line by line.
#[derive(Default)]
pub struct Mapping(String);

impl Mapping {
    pub fn text(&mut self, key: &str, text: &str) {
        self.raw(key, &scalar(text));
    }

    /// Markdown, or `otherwise` if there is none.
    pub fn prose(&mut self, key: &str, text: &str, otherwise: &str) {
        // A schema file may hold no others.
        let text = text.replace(|letter: char| letter.is_control() && !"\n\t".contains(letter), "");
        let text = if text.trim().is_empty() { otherwise } else { text.trim() };
        self.text(key, &PLACEHOLDER.replace_all(text, r"\$0"));
    }

    /// Nothing is written for `false`.
    pub fn flag(&mut self, key: &str, is_on: bool) {
        if is_on {
            self.raw(key, "true");
        }
    }

    /// A value that is YAML already.
    pub fn raw(&mut self, key: &str, value: &str) {
        self.0 += &format!("{key}: {value}\n");
    }

    /// A list on one line. Nothing is written for an empty one.
    pub fn words<'a>(&mut self, key: &str, words: impl Iterator<Item = &'a str>) {
        let words: Vec<_> = words.map(scalar).collect();
        if !words.is_empty() {
            self.raw(key, &format!("[{}]", words.join(", ")));
        }
    }

    /// Lines of our own, kept as they are.
    pub fn lines(&mut self, key: &str, lines: &str) {
        self.0 += &format!("{key}: |\n{}", indented(lines));
    }

    /// Nothing is written for an empty one.
    pub fn nested(&mut self, key: &str, inner: &Self) {
        if !inner.is_empty() {
            self.0 += &format!("{}:\n{}", scalar(key), indented(&inner.0));
        }
    }

    /// Nothing is written for an empty one.
    pub fn list(&mut self, key: &str, items: &[Self]) {
        if !items.is_empty() {
            self.0 += &format!("{key}:\n");
        }
        for item in items {
            self.0 += &indented(&format!("- {}", indented(&item.0).trim_start()));
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.lines().any(|line| line.split(':').next() == Some(key))
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

pub fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("  {line}\n")).collect()
}

/// Without quotes where YAML cannot take it for anything else.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|letter| letter.is_ascii_graphic() || letter == ' ')
        && !text.contains([':', '#'])
        && !text.eq_ignore_ascii_case("null");
    if is_plain {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\n' => quoted += "\\n",
            '\t' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                quoted += &format!("\\u{:04x}", u32::from(letter));
            }
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}
