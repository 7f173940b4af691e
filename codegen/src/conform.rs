//! Checks nodes against the grammar. What does not fit is reported, and marked so that later
//! stages pass over it.

use crate::go_names;
use crate::grammar::{Form, Need, Record, Spellings};
use crate::mistakes::{Mistakes, nearest, suggest};
use crate::node::{Content, Entry, Node};

/// The most items that a list may have, unless it is a list of values. Most items become a link in
/// a chain of Rust calls, which is printed and compiled by recursion.
const MAX_ITEMS: usize = 100;

pub fn record(node: &mut Node, record: &Record, mistakes: &mut Mistakes) {
    let absent: Vec<_> = record.names().filter(|name| node.entry_named(name).is_none()).collect();
    let Content::Map(entries) = &mut node.content else {
        let first = record.names().next().unwrap_or_default();
        let message =
            format!("expected the keys of this {}; write them like `{first}: …`", record.name);
        return reject(node, message, mistakes);
    };
    for entry in entries {
        match record.definitions().find(|definition| definition.key.name() == entry.key) {
            Some(definition) => check(&mut entry.value, &definition.form, mistakes),
            None => reject_key(entry, record, &absent, mistakes),
        }
    }
    for definition in record.definitions() {
        if definition.need == Need::Required && !node.has(definition.key) {
            let at = node.entries().first().map_or(&node.at, |entry| &entry.at);
            let help = definition.help();
            mistakes.add(
                at,
                format!("this {} lacks `{}`; add it. {help}", record.name, definition.key),
            );
        }
    }
}

fn reject_key(entry: &mut Entry, record: &Record, absent: &[&str], mistakes: &mut Mistakes) {
    let mut ours = go_names::ours_for(&entry.key);
    ours.retain(|key| record.names().any(|name| name == *key));
    let advice = match ours[..] {
        [] => suggest(&entry.key, record.names()),
        _ => format!("that is Go's name for it, so write `{}`", ours.join("` or `")),
    };
    mistakes.add(&entry.at, format!("unknown key `{}`; {advice}", entry.key));
    entry.value.content = Content::Mistaken;
    // Reading it as the key that was meant spares a second message about that one being absent.
    if let Some(meant) = nearest(&entry.key, record.names())
        && absent.contains(&meant)
    {
        entry.key = meant.to_owned();
    }
}

fn check(node: &mut Node, form: &Form, mistakes: &mut Mistakes) {
    let outcome = match form {
        Form::Literal => Ok(()),
        Form::Text => text(node),
        Form::Flag => flag(node),
        Form::Count => count(node),
        Form::Word(words) => word(node, *words),
        Form::List(item) => list(node, item, mistakes),
        Form::Map(entry) => map(node, entry, mistakes),
        Form::Record(inner) => return record(node, inner, mistakes),
        Form::WordOrRecord(words, inner) => {
            if matches!(node.content, Content::Map(_)) {
                return record(node, inner, mistakes);
            }
            word(node, *words)
        }
    };
    if let Err(message) = outcome {
        reject(node, message, mistakes);
    }
}

fn text(node: &Node) -> Result<(), String> {
    let Content::Scalar { text, is_plain } = &node.content else {
        return Err("expected text; put it in quotes if it starts with `[` or `{`".into());
    };
    if *is_plain && matches!(text.as_str(), "" | "~") {
        return Err("the key has no value; write one, in quotes if it starts with `#`".into());
    }
    Ok(())
}

fn flag(node: &Node) -> Result<(), String> {
    match node.as_flag() {
        Some(_) => Ok(()),
        None => Err("expected a bool; write `true` or `false`".into()),
    }
}

fn count(node: &Node) -> Result<(), String> {
    match node.as_count() {
        Some(_) => Ok(()),
        None => Err("expected a whole number; write one from 0 up, such as `1`".into()),
    }
}

fn word(node: &mut Node, words: &dyn Spellings) -> Result<(), String> {
    let words = words.spellings();
    let Content::Scalar { text, .. } = &mut node.content else {
        return Err(format!("expected a word; write one of `{}`", words.join("`, `")));
    };
    text.make_ascii_lowercase();
    if !words.contains(&text.as_str()) {
        return Err(format!("unknown word `{text}`; {}", suggest(text, words)));
    }
    Ok(())
}

fn list(node: &mut Node, form: &Form, mistakes: &mut Mistakes) -> Result<(), String> {
    let Content::List(items) = &mut node.content else {
        return Err("expected a list; write `[a, b]`, or one `- item` a line".into());
    };
    if items.len() > MAX_ITEMS && !matches!(form, Form::Literal) {
        return Err(format!("the list has more than {MAX_ITEMS} items; shorten it"));
    }
    for item in items {
        check(item, form, mistakes);
    }
    Ok(())
}

fn map(node: &mut Node, form: &Form, mistakes: &mut Mistakes) -> Result<(), String> {
    let Content::Map(entries) = &mut node.content else {
        return Err("expected names with values; write one indented `name: …` for each".into());
    };
    for entry in entries {
        check(&mut entry.value, form, mistakes);
    }
    Ok(())
}

fn reject(node: &mut Node, message: String, mistakes: &mut Mistakes) {
    mistakes.add(&node.at, message);
    node.content = Content::Mistaken;
}
