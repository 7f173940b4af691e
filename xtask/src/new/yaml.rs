//! The keys of a schema file, in the order in which they were added.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Serialize, Serializer};
use serde_saphyr::{FlowMap, FlowSeq, ser_options};

pub const NOT_DESCRIBED: &str = "Not described yet.";

/// What the schema language would replace with shared text.
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{ *\w+ *\}\}").expect("the pattern is valid"));

#[derive(Clone, Default)]
pub struct Mapping(Vec<(String, Node)>);

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Node {
    Text(String),
    Flag(bool),
    Number(u64),
    Words(FlowSeq<Vec<String>>),
    Nested(Mapping),
    Inline(FlowMap<Mapping>),
    List(Vec<Mapping>),
}

impl Mapping {
    pub fn text(&mut self, key: &str, text: &str) {
        self.add(key, Node::Text(text.to_owned()));
    }

    /// Adds a key with Markdown text, or with `otherwise` if the text is blank.
    pub fn prose(&mut self, key: &str, text: &str, otherwise: &str) {
        // A schema file may hold no others.
        let text = text.replace(|letter: char| letter.is_control() && !"\n\t".contains(letter), "");
        let text = if text.trim().is_empty() { otherwise } else { text.trim() };
        self.text(key, &PLACEHOLDER.replace_all(text, r"\$0"));
    }

    /// Adds a key that is `false` by default. Nothing is written for `false`.
    pub fn flag(&mut self, key: &str, is_on: bool) {
        if is_on {
            self.add(key, Node::Flag(true));
        }
    }

    /// Adds a key that is `true` by default. Nothing is written for `true`.
    pub fn flag_unless(&mut self, key: &str, is_on: bool) {
        if !is_on {
            self.add(key, Node::Flag(false));
        }
    }

    pub fn number(&mut self, key: &str, number: impl Into<u64>) {
        self.add(key, Node::Number(number.into()));
    }

    /// Adds a list on one line, unless it is empty.
    pub fn words<'a>(&mut self, key: &str, words: impl Iterator<Item = &'a str>) {
        let words: Vec<_> = words.map(str::to_owned).collect();
        if !words.is_empty() {
            self.add(key, Node::Words(FlowSeq(words)));
        }
    }

    /// Adds a nested mapping, unless it is empty.
    pub fn nested(&mut self, key: &str, inner: &Self) {
        if !inner.is_empty() {
            self.add(key, Node::Nested(inner.clone()));
        }
    }

    /// Adds a mapping on one line, even an empty one.
    pub fn inline(&mut self, key: &str, inner: &Self) {
        self.add(key, Node::Inline(FlowMap(inner.clone())));
    }

    /// Adds a list of mappings, unless it is empty.
    pub fn list(&mut self, key: &str, items: &[Self]) {
        if !items.is_empty() {
            self.add(key, Node::List(items.to_vec()));
        }
    }

    /// Adds one example that no test runs, with these texts by their keys.
    pub fn made_up_example(&mut self, texts: &[(&str, &str)]) {
        let mut example = Self::default();
        for (key, text) in texts {
            example.text(key, &format!("{text}\n"));
        }
        example.text("cannot_run", "Its values are made up.");
        self.list("examples", &[example]);
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(own, _)| own == key)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn to_yaml(&self) -> String {
        let options = ser_options! { compact_list_indent: false, folded_wrap_chars: usize::MAX };
        serde_saphyr::to_string_with_options(self, options).expect("every key is text")
    }

    fn add(&mut self, key: &str, node: Node) {
        self.0.push((key.to_owned(), node));
    }
}

impl Serialize for Mapping {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, node)| (key, node)))
    }
}

/// Lines of an example's configuration, one level deeper.
pub fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("  {line}\n")).collect()
}
