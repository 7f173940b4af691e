//! The one place that reads YAML: text in, a tree of nodes that know their place out.
//!
//! Scalars stay text until the grammar says what they are. So quotes change nothing, and a
//! number keeps every digit.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use granit_parser::{Event, Marker, Parser, ScalarStyle};
use unicode_normalization::UnicodeNormalization;

use crate::mistakes::{Mistakes, Source, Span};

pub const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 32;
/// What anchors and aliases may copy in one file, counting one for each node and each byte of text.
const MAX_COPIED: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Node {
    pub at: Span,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Scalar {
        text: String,
        is_plain: bool,
    },
    List(Vec<Node>),
    Map(Vec<Entry>),
    /// Already reported. It reads as nothing, so that one slip is one message.
    Mistaken,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub at: Span,
    pub value: Node,
}

impl Node {
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    pub fn entries(&self) -> &[Entry] {
        match &self.content {
            Content::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[Node] {
        match &self.content {
            Content::List(items) => items,
            _ => &[],
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn as_flag(&self) -> Option<bool> {
        self.text()?.to_ascii_lowercase().parse().ok()
    }

    pub fn as_count(&self) -> Option<u32> {
        self.text()?.parse().ok()
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.content, Content::Scalar { text, is_plain: true }
            if matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL"))
    }

    pub fn is_mistaken(&self) -> bool {
        matches!(self.content, Content::Mistaken)
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    pub fn flag_of(&self, key: &str) -> Option<bool> {
        self.get(key)?.as_flag()
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.flag_of(key) == Some(true)
    }

    pub fn items_of(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Self::items)
    }

    pub fn entries_of(&self, key: &str) -> &[Entry] {
        self.get(key).map_or(&[], Self::entries)
    }

    /// How much a copy of the node costs, and how deep the node goes.
    pub fn size(&self) -> (usize, usize) {
        let keys: usize = self.entries().iter().map(|entry| entry.key.len()).sum();
        let children = self.items().iter().chain(self.entries().iter().map(|entry| &entry.value));
        children
            .map(Self::size)
            .fold((1 + keys + self.text().map_or(0, str::len), 0), |total, child| {
                (total.0 + child.0, total.1.max(child.1 + 1))
            })
    }
}

pub fn parse(path: &str, text: &str, mistakes: &mut Mistakes) -> Option<Node> {
    let text = text.trim_start_matches('\u{feff}').to_owned();
    let source = Arc::new(Source { path: path.to_owned(), text });
    let mut reader = Reader {
        events: Parser::new_from_str(&source.text),
        source: &source,
        anchors: HashMap::new(),
        copied: 0,
        mistakes,
    };
    reader.document().map_err(|(at, message)| mistakes.add(&at, message)).ok()
}

/// A mistake after which the file cannot be read further.
type Fatal = (Span, String);

struct Reader<'a> {
    events: Parser<'a, granit_parser::StrInput<'a>>,
    source: &'a Arc<Source>,
    anchors: HashMap<usize, Node>,
    copied: usize,
    mistakes: &'a mut Mistakes,
}

impl<'a> Reader<'a> {
    fn document(&mut self) -> Result<Node, Fatal> {
        let mut document = None;
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, at) => {
                    return document.ok_or((
                        at,
                        "the file is empty; write a schema in it or delete it".into(),
                    ));
                }
                (event, at) if event.is_node() && document.is_some() => {
                    // A closing `---` opens an empty one.
                    let second = self.node(event, at.clone(), 0)?;
                    if !second.is_null() {
                        return Err((
                            at,
                            "a second YAML document; give each type its own file".into(),
                        ));
                    }
                }
                (event, at) if event.is_node() => document = Some(self.node(event, at, 0)?),
                _ => {}
            }
        }
    }

    fn node(&mut self, event: Event<'a>, at: Span, depth: usize) -> Result<Node, Fatal> {
        check_depth(depth, &at)?;
        let anchor = event.anchor_id();
        if event.tag().is_some_and(|tag| !tag.is_yaml_core_schema()) {
            self.mistakes
                .add(&at, "a YAML tag means nothing here; put text that starts with `!` in quotes");
        }
        let content = match event {
            Event::Scalar { value, style, tag, .. } => {
                if let Some(letter) = value.chars().find(is_hidden_control) {
                    let code = u32::from(letter);
                    self.mistakes.add(
                        &at,
                        format!("the text holds the control character U+{code:04X}; remove it"),
                    );
                }
                // The CLI composes every string it reads, so ours could not equal it otherwise.
                Content::Scalar {
                    text: value.nfc().collect(),
                    is_plain: matches!(style, ScalarStyle::Plain { .. }) && tag.is_none(),
                }
            }
            Event::SequenceStart { .. } => Content::List(self.children(depth)?),
            Event::MappingStart { .. } => {
                let children = self.children(depth)?;
                Content::Map(self.entries(children))
            }
            Event::Alias { anchor_id, .. } => {
                let unfinished = || {
                    (at.clone(), "the alias is inside its own anchor; write the value out".into())
                };
                let node = self.anchors.get(&anchor_id).ok_or_else(unfinished)?.clone();
                self.count_copy(&node, &at, depth)?;
                return Ok(node);
            }
            _ => return Err((at, "expected a value".into())),
        };
        let node = Node { at, content };
        if let Some(anchor) = anchor {
            self.count_copy(&node, &node.at, depth)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Node>, Fatal> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. } | Event::MappingEnd { .. }, _) => return Ok(children),
                (event, at) => children.push(self.node(event, at, depth + 1)?),
            }
        }
    }

    fn entries(&mut self, keys_and_values: Vec<Node>) -> Vec<Entry> {
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        let mut nodes = keys_and_values.into_iter();
        while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
            match key.text() {
                Some(text) if seen.insert(text.to_owned()) => {
                    entries.push(Entry { key: text.to_owned(), at: key.at, value });
                }
                Some(text) => self
                    .mistakes
                    .add(&key.at, format!("`{text}` appears twice; remove or rename one")),
                None => self.mistakes.add(
                    &key.at,
                    "a key must be text; put text that starts with `{` or `[` in quotes",
                ),
            }
        }
        entries
    }

    fn count_copy(&mut self, node: &Node, at: &Span, depth: usize) -> Result<(), Fatal> {
        let (cost, height) = node.size();
        self.copied += cost;
        if self.copied > MAX_COPIED {
            return Err((at.clone(), "anchors and aliases copy more than 1 MiB; use fewer".into()));
        }
        check_depth(depth + height, at)
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), Fatal> {
        let length = self.source.text.len();
        let span = |start: &Marker, end: &Marker| {
            let [start, end] =
                [start, end].map(|marker| marker.byte_offset().unwrap_or(0).min(length));
            Span { source: self.source.clone(), range: start..end.max(start) }
        };
        match self.events.next().expect("reading stops at the end of the stream or at an error") {
            Ok((event, place)) => Ok((event, span(&place.start, &place.end))),
            Err(error) => {
                // Text pasted from a web page has these, and they look like any other space.
                let advice = match self.source.text.contains('\u{a0}') {
                    true => {
                        "the file has a no-break space (U+00A0), which YAML does not take for a space"
                    }
                    false => "check the indentation, and quote text that holds `: `",
                };
                Err((
                    span(error.marker(), error.marker()),
                    format!("invalid YAML: {}; {advice}", error.info()),
                ))
            }
        }
    }
}

fn check_depth(depth: usize, at: &Span) -> Result<(), Fatal> {
    if depth > MAX_DEPTH {
        return Err((at.clone(), format!("nested more than {MAX_DEPTH} levels deep; flatten it")));
    }
    Ok(())
}

/// rustc refuses the controls that reorder text, and the others cannot be seen on a page.
fn is_hidden_control(letter: &char) -> bool {
    matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || letter.is_control() && !matches!(letter, '\n' | '\t')
}
