//! Writing a `toset`, or a map with unknown keys, as a map with known ones.

use std::collections::HashSet;

use super::Advisor;
use super::fix::Fix;
use super::keys::Rewrite;
use crate::address::syntax::{access, quoted};
use crate::source::Span;
use crate::source::expr::{Access, Entry, Expr, Kind, Loop, LoopNames};
use crate::walk::{Hop, Written};

const EACH_VALUE: &str = "each.value";

impl<'a> Advisor<'a> {
    pub(super) fn rewrite(&mut self, maker: &Hop<'a>) -> Option<Rewrite> {
        match &maker.expr.kind {
            Kind::Loop(it) if !it.is_grouping => self.keyed_loop(it, maker),
            Kind::Object(entries) => self.named_entries(entries),
            _ => {
                let list = list_in_set(maker.expr)?;
                let named = match &list.kind {
                    Kind::Tuple(items) => self.named(items.iter().map(|item| (item, item))),
                    Kind::Loop(it) => return self.keyed_loop(it, maker),
                    _ => None,
                };
                match named {
                    Some(text) => Some(Rewrite {
                        text,
                        old_key: Some(EACH_VALUE.into()),
                        is_by_position: false,
                        also: None,
                    }),
                    None => self.by_position(list, maker),
                }
            }
        }
    }

    fn by_position(&mut self, list: &'a Expr, maker: &Hop<'a>) -> Option<Rewrite> {
        let mut also = self.has_known_keys(list, maker)?;
        let list_text = self.text_after(list.span, &mut also);
        let (text, is_by_position) = match (splat_of_values(list), list_text.split_once("[*]")) {
            (Some(map), Some((_, accesses))) if !accesses.contains('*') => (
                format!(
                    "{{ for key, it in {} : key => it{accesses} }}",
                    self.editor.text(map.span)
                ),
                false,
            ),
            _ => (format!("{{ for index, it in {list_text} : index => it }}"), true),
        };
        Some(Rewrite { text, old_key: Some(EACH_VALUE.into()), is_by_position, also })
    }

    /// The same loop with the keys of the collection that it goes over.
    fn keyed_loop(&mut self, it: &'a Loop, maker: &Hop<'a>) -> Option<Rewrite> {
        let LoopNames::Variables { key, value } = &it.names else { return None };
        let mut also = self.has_known_keys(&it.collection, maker)?;
        let is_taken = |name: &&str| **value == **name || maker.scope.binds(name);
        let key_name = key
            .as_deref()
            .or_else(|| ["key", "position"].into_iter().find(|name| !is_taken(name)))?;
        let collection = self.text_after(it.collection.span, &mut also);
        let result = self.editor.text(it.value.span);
        let filter = it
            .filter
            .as_ref()
            .map_or(String::new(), |it| format!(" if {}", self.editor.text(it.span)));
        let old_key = match &it.key {
            Some(old) if self.editor.text(old.span) != result => {
                self.key_from_element(it, old, value)
            }
            _ => Some(EACH_VALUE.into()),
        };
        let is_map = matches!(
            self.tracer.context.written(&it.collection, &maker.scope),
            Some(Written::Map(_) | Written::Set(_))
        );
        let text = format!(
            "{{ for {key_name}, {value} in {collection} : {key_name} => {result}{filter} }}"
        );
        Some(Rewrite { text, old_key, is_by_position: !is_map, also })
    }

    /// In `{ for s in list : s.id => s }`, the old key is `each.value.id`.
    fn key_from_element(&self, it: &Loop, old: &Expr, element: &str) -> Option<String> {
        if it.value.reference() != [element] || !matches!(it.value.kind, Kind::Name(_)) {
            return None;
        }
        let mut changes = Vec::new();
        for name in old.descendants().filter(|it| matches!(it.kind, Kind::Name(_))) {
            let is_loops_key = matches!(&it.names, LoopNames::Variables { key, .. } if key.as_ref() == name.as_word());
            if name.reference() == [element] {
                changes.push(self.editor.replace(name.span, EACH_VALUE));
            } else if is_loops_key {
                changes.push(self.editor.replace(name.span, "each.key"));
            }
        }
        let text = self.editor.text_with(old.span, &mut changes);
        Some(if matches!(old.kind, Kind::Conditional(_) | Kind::Binary(..)) {
            format!("({text})")
        } else {
            text
        })
    }

    fn named_entries(&self, entries: &[Entry]) -> Option<Rewrite> {
        let text = self.named(entries.iter().map(|entry| (&entry.key, &entry.value)))?;
        Some(Rewrite { text, old_key: None, is_by_position: false, also: None })
    }

    /// An object whose keys are named after the resources that the old ones came from.
    fn named<'e>(&self, entries: impl Iterator<Item = (&'e Expr, &'e Expr)>) -> Option<String> {
        let (mut names, mut lines) = (HashSet::new(), Vec::new());
        for (old_key, value) in entries {
            let name = name_for(old_key).filter(|name| names.insert(name.clone()))?;
            let is_bare = access(&name).starts_with('.') && name != "for";
            lines.push(format!(
                "{} = {}",
                if is_bare { name } else { quoted(&name) },
                self.editor.text(value.span)
            ));
        }
        Some(format!("{{ {} }}", lines.join(", ")))
    }

    /// The text once the changes inside it are made, which are then no longer the fix's to make.
    fn text_after(&self, span: Span, fix: &mut Option<Fix>) -> String {
        match fix {
            Some(fix) => self.editor.text_with(span, &mut fix.changes),
            None => self.editor.text(span),
        }
    }
}

/// The argument of a `toset`, without the functions that a set makes needless.
pub fn list_in_set(set: &Expr) -> Option<&Expr> {
    let mut list = set.as_call("toset")?.first()?;
    while let Some([inner]) =
        ["distinct", "sort", "tolist"].iter().find_map(|name| list.as_call(name))
    {
        list = inner;
    }
    Some(list)
}

/// The map in `values(map)[*].id`.
fn splat_of_values(list: &Expr) -> Option<&Expr> {
    let Kind::Traversal(base, accesses) = &list.kind else { return None };
    base.as_call("values")?.first().filter(|_| matches!(accesses.first(), Some(Access::Splat)))
}

fn name_for(old_key: &Expr) -> Option<String> {
    if let Kind::Text(text) = &old_key.kind {
        return Some(text.to_string());
    }
    let words = old_key.descendants().map(Expr::reference).find(|words| words.len() > 1)?;
    let name = if words[0] == "data" { words.get(2)? } else { words[1] };
    let literals =
        old_key.children().into_iter().filter(|_| matches!(old_key.kind, Kind::Template(_)));
    let literal: String = literals.filter_map(|it| it.as_word()).map(|it| &**it).collect();
    let literal = literal.trim_matches(|it: char| !it.is_alphanumeric());
    Some(if literal.is_empty() { (*name).to_owned() } else { literal.to_owned() })
}
