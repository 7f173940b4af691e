//! The one place that reads YAML: text in, nodes out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use granit_parser::{Event, Marker, Parser, ScalarStyle};
use unicode_normalization::UnicodeNormalization;

use crate::mistakes::{Mistakes, Source, Span};
use crate::node::{Content, Entry, Node};

pub const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 32;
/// The most that anchors and aliases may copy in one file, in the units of [`Node::weight`].
const MAX_COPIED: usize = 1 << 20;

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
    match reader.document() {
        Ok(node) => Some(node),
        Err(Fatal { at, message }) => {
            mistakes.add(&at, message);
            None
        }
    }
}

/// A mistake after which the file cannot be read further.
struct Fatal {
    at: Span,
    message: String,
}

fn fatal<T>(at: &Span, message: impl Into<String>) -> Result<T, Fatal> {
    Err(Fatal { at: at.clone(), message: message.into() })
}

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
            let (event, at) = self.next()?;
            if matches!(event, Event::StreamEnd { .. }) {
                return match document {
                    Some(node) => Ok(node),
                    None => fatal(&at, "the file is empty; write a schema in it or delete it"),
                };
            }
            if !event.is_node() {
                continue;
            }
            let node = self.node(event, at.clone(), 0)?;
            match document {
                None => document = Some(node),
                // A closing `---` opens an empty one.
                Some(_) if node.is_null() => {}
                Some(_) => {
                    return fatal(&at, "a second YAML document; give each type its own file");
                }
            }
        }
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "no other event starts a node")]
    fn node(&mut self, event: Event<'a>, at: Span, depth: usize) -> Result<Node, Fatal> {
        check_depth(depth, &at)?;
        let anchor = event.anchor_id();
        if event.tag().is_some_and(|tag| !tag.is_yaml_core_schema()) {
            self.mistakes
                .add(&at, "a YAML tag means nothing here; put text that starts with `!` in quotes");
        }
        let content = match event {
            Event::Scalar { value, style, tag, .. } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. }) && tag.is_none();
                Content::Scalar { text: self.text(&value, &at), is_plain }
            }
            Event::SequenceStart { .. } => Content::List(self.children(depth)?),
            Event::MappingStart { .. } => {
                let children = self.children(depth)?;
                Content::Map(self.entries(children))
            }
            Event::Alias { anchor_id, .. } => {
                let Some(node) = self.anchors.get(&anchor_id).cloned() else {
                    return fatal(&at, "the alias is inside its own anchor; write the value out");
                };
                self.count_copy(&node, &at, depth)?;
                return Ok(node);
            }
            _ => return fatal(&at, "expected a value"),
        };
        let node = Node { at, content };
        if let Some(anchor) = anchor {
            self.count_copy(&node, &node.at, depth)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn text(&mut self, written: &str, at: &Span) -> String {
        if let Some(letter) = written.chars().find(is_hidden_control) {
            let code = u32::from(letter);
            self.mistakes
                .add(at, format!("the text holds the control character U+{code:04X}; remove it"));
        }
        // The CLI composes every string it reads, so ours could not equal it otherwise.
        written.nfc().collect()
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Node>, Fatal> {
        let mut children = Vec::new();
        loop {
            let (event, at) = self.next()?;
            if matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                return Ok(children);
            }
            children.push(self.node(event, at, depth + 1)?);
        }
    }

    fn entries(&mut self, keys_and_values: Vec<Node>) -> Vec<Entry> {
        let mut entries = Vec::new();
        let mut seen = HashSet::new();
        let mut nodes = keys_and_values.into_iter();
        while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
            let Some(text) = key.text() else {
                let message = "a key must be text; put text that starts with `{` or `[` in quotes";
                self.mistakes.add(&key.at, message);
                continue;
            };
            if seen.insert(text.to_owned()) {
                entries.push(Entry { key: text.to_owned(), at: key.at, value });
            } else {
                self.mistakes.add(&key.at, format!("`{text}` appears twice; remove or rename one"));
            }
        }
        entries
    }

    fn count_copy(&mut self, node: &Node, at: &Span, depth: usize) -> Result<(), Fatal> {
        self.copied += node.weight();
        if self.copied > MAX_COPIED {
            return fatal(at, "anchors and aliases copy more than 1 MiB; use fewer");
        }
        check_depth(depth + node.height(), at)
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), Fatal> {
        match self.events.next().expect("reading stops at the end of the stream or at an error") {
            Ok((event, place)) => Ok((event, self.span(&place.start, &place.end))),
            Err(error) => {
                let at = self.span(error.marker(), error.marker());
                fatal(&at, format!("invalid YAML: {}; {}", error.info(), syntax_advice(&at)))
            }
        }
    }

    fn span(&self, start: &Marker, end: &Marker) -> Span {
        let offset =
            |marker: &Marker| marker.byte_offset().unwrap_or(0).min(self.source.text.len());
        let start = offset(start);
        Span { source: self.source.clone(), range: start..offset(end).max(start) }
    }
}

/// The likeliest cause of a syntax error at that place.
fn syntax_advice(at: &Span) -> &'static str {
    let text = &at.source.text;
    let (before, after) = text.split_at_checked(at.range.start).unwrap_or((text, ""));
    let line_before = before.rsplit('\n').next().unwrap_or_default();
    let line = text[before.len() - line_before.len()..].lines().next().unwrap_or_default();
    // Text pasted from a web page has these, and they look like any other space.
    if text.contains('\u{a0}') {
        "the file has a no-break space (U+00A0), which YAML does not take for a space"
    } else if after.starts_with(['`', '@', '%']) {
        "put text that starts with a backtick, `@` or `%` in quotes"
    } else if line.contains("object({") || line.contains("tuple([") {
        "between `{` and `}`, put an object or tuple type in quotes"
    } else {
        "check the indentation, and quote text that holds `: `"
    }
}

fn check_depth(depth: usize, at: &Span) -> Result<(), Fatal> {
    if depth > MAX_DEPTH {
        return fatal(at, format!("nested more than {MAX_DEPTH} levels deep; flatten it"));
    }
    Ok(())
}

/// Whether this is a control character that text may not hold. rustc refuses those that reorder
/// text, and the others cannot be seen on a page.
fn is_hidden_control(letter: &char) -> bool {
    matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || letter.is_control() && !matches!(letter, '\n' | '\t')
}
