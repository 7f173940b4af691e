//! Checks nodes against the grammar. What does not fit is reported, and marked so that later
//! stages pass over it.

use crate::grammar::{Form, Record};
use crate::mistakes::{Mistakes, nearest, suggest};
use crate::yaml::{Content, Node};

/// Most items become a link in a chain of Rust calls, which is printed and compiled by recursion.
const MAX_ITEMS: usize = 100;

pub fn record(node: &mut Node, record: &Record, mistakes: &mut Mistakes) {
    let names = || record.keys().map(|key| key.name);
    let absent: Vec<_> = names().filter(|name| node.get(name).is_none()).collect();
    let Content::Map(entries) = &mut node.content else {
        let first = names().next().unwrap_or_default();
        return reject(
            node,
            format!("expected the keys of this {}; write them like `{first}: …`", record.name),
            mistakes,
        );
    };
    for entry in entries {
        if let Some(key) = record.keys().find(|key| key.name == entry.key) {
            check(&mut entry.value, &key.form, mistakes);
            continue;
        }
        mistakes.add(
            &entry.at,
            format!("unknown key `{}`; {}", entry.key, suggest(&entry.key, names())),
        );
        entry.value.content = Content::Mistaken;
        // Reading it as the key that was meant spares a second message about that one being absent.
        if let Some(meant) = nearest(&entry.key, names()).filter(|meant| absent.contains(meant)) {
            entry.key = meant.to_owned();
        }
    }
    for key in record.keys().filter(|key| key.required && node.get(key.name).is_none()) {
        let at = node.entries().first().map_or(&node.at, |entry| &entry.at);
        mistakes
            .add(at, format!("this {} lacks `{}`; add it. {}", record.name, key.name, key.help));
    }
}

fn check(node: &mut Node, form: &Form, mistakes: &mut Mistakes) {
    let (is_flag, is_count) = (node.as_flag().is_some(), node.as_count().is_some());
    let expected = match (form, &mut node.content) {
        (Form::Literal, _) => return,
        (Form::Record(inner), _) | (Form::WordOrRecord(_, inner), Content::Map(_)) => {
            return record(node, inner, mistakes);
        }
        (Form::List(inner), Content::List(items))
            if items.len() > MAX_ITEMS && !matches!(inner, Form::Literal) =>
        {
            format!("the list has more than {MAX_ITEMS} items; shorten it")
        }
        (Form::List(inner), Content::List(items)) => {
            return items.iter_mut().for_each(|item| check(item, inner, mistakes));
        }
        (Form::Map(inner), Content::Map(entries)) => {
            return entries.iter_mut().for_each(|entry| check(&mut entry.value, inner, mistakes));
        }
        (Form::Word(words) | Form::WordOrRecord(words, _), Content::Scalar { text, .. }) => {
            text.make_ascii_lowercase();
            if words.contains(&text.as_str()) {
                return;
            }
            format!("unknown word `{text}`; {}", suggest(text, words.iter().copied()))
        }
        (Form::Word(words) | Form::WordOrRecord(words, _), _) => {
            format!("expected a word; write one of `{}`", words.join("`, `"))
        }
        (Form::Text, Content::Scalar { text, is_plain: true })
            if ["", "~"].contains(&text.as_str()) =>
        {
            "the key has no value; write one, in quotes if it starts with `#`".into()
        }
        (Form::Text, Content::Scalar { .. }) => return,
        (Form::Text, _) => "expected text; put it in quotes if it starts with `[` or `{`".into(),
        (Form::Flag, _) if is_flag => return,
        (Form::Flag, _) => "expected a bool; write `true` or `false`".into(),
        (Form::Count, _) if is_count => return,
        (Form::Count, _) => "expected a whole number; write one from 0 up, such as `1`".into(),
        (Form::List(_), _) => "expected a list; write `[a, b]`, or one `- item` a line".into(),
        (Form::Map(_), _) => {
            "expected names with values; write one indented `name: …` for each".into()
        }
    };
    reject(node, expected, mistakes);
}

fn reject(node: &mut Node, message: String, mistakes: &mut Mistakes) {
    mistakes.add(&node.at, message);
    node.content = Content::Mistaken;
}
