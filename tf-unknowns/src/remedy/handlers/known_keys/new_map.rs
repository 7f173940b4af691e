//! Writing a `toset`, or a map with unknown keys, as a map with known ones.

use std::collections::HashSet;

use crate::address::syntax::{access, quoted};
use crate::remedy::edit::{Code, Editor, TextChange, names};
use crate::remedy::handlers::{cidrsubnet, drop_try, input};
use crate::remedy::keys::{KeyFlow, list_in_set};
use crate::remedy::proposal::{Proposal, for_all_parts};
use crate::remedy::workbench::Workbench;
use crate::source::Span;
use crate::source::expr::{Access, Entry, Expr, Kind, Loop, LoopNames};
use crate::walk::{Aspect, Hop, Need, Written};

const EACH_VALUE: &str = "each.value";

pub struct NewMap {
    pub code: Code,
    /// What `each.key` was, in terms of `each.value`, if that can be said.
    pub old_key: Option<Code>,
    /// A map from each new key to the old one.
    pub old_keys: Code,
    pub is_by_position: bool,
    /// Another edit that the new keys need, without those of its changes that `code` already has.
    pub prerequisite: Option<Proposal>,
}

pub fn for_maker<'a>(bench: &mut Workbench<'a>, flow: &KeyFlow<'_, 'a>) -> Option<NewMap> {
    let maker = flow.maker;
    match &maker.expr.kind {
        Kind::Loop(it) if !it.is_grouping => from_loop(bench, maker.expr, it, flow),
        Kind::Object(entries) => from_entries(bench.editor, maker.expr, entries),
        _ => {
            let list = list_in_set(maker.expr)?;
            if let Kind::Loop(it) = &list.kind {
                return from_loop(bench, list, it, flow);
            }
            match with_named_items(bench.editor, list) {
                Some(map) => Some(NewMap::of_elements(map, false, None)),
                None => from_list(bench, list, maker),
            }
        }
    }
}

impl NewMap {
    /// The map that replaces a set, whose keys were its elements.
    fn of_elements(code: Code, is_by_position: bool, prerequisite: Option<Proposal>) -> Self {
        let old_key = Some(Code::term(EACH_VALUE));
        Self { old_keys: code.clone(), code, old_key, is_by_position, prerequisite }
    }
}

/// Turns `toset(list)` into `{ for index, it in list : index => it }`.
fn from_list<'a>(bench: &mut Workbench<'a>, list: &'a Expr, maker: &Hop<'a>) -> Option<NewMap> {
    let editor = bench.editor;
    let Keyed { code, prerequisite } = with_known_keys(bench, list, maker)?;
    let item = names::for_variable("it", list, &maker.scope);
    if let Some((map, attributes)) = splat_of_values(list).filter(|_| prerequisite.is_none()) {
        let (key, map) = (names::for_variable("key", list, &maker.scope), editor.code(map));
        let code = format!("{{ for {key}, {item} in {map} : {key} => {item}{attributes} }}");
        return Some(NewMap::of_elements(Code::term(code), false, None));
    }
    let index = names::for_variable("index", list, &maker.scope);
    let code = format!("{{ for {index}, {item} in {code} : {index} => {item} }}");
    Some(NewMap::of_elements(Code::term(code), true, prerequisite))
}

/// Rewrites a loop so that it makes a map with the keys of the collection that it goes over.
fn from_loop<'a>(
    bench: &mut Workbench<'a>,
    looping: &'a Expr,
    it: &'a Loop,
    flow: &KeyFlow<'_, 'a>,
) -> Option<NewMap> {
    let (editor, maker) = (bench.editor, flow.maker);
    let LoopNames::Variables { key, .. } = &it.names else { return None };
    let Keyed { code: collection, prerequisite } = with_known_keys(bench, &it.collection, maker)?;
    // A loop that reads its index has to keep it.
    let named = with_named_items(editor, &it.collection).filter(|_| key.is_none());
    let written = bench.tracer.context.written(&it.collection, &maker.scope);
    let is_by_position =
        named.is_none() && !matches!(written, Some(Written::Map(_) | Written::Set(_)));
    let mut header = Vec::new();
    if named.is_some() || prerequisite.is_some() {
        header.push(editor.replace(&it.collection, &named.unwrap_or(collection)));
    }
    let key = match key {
        Some(key) => key.to_string(),
        None => {
            let key = names::for_variable("key", looping, &maker.scope);
            header.push(editor.put(editor.after_for(looping)?, &format!(" {key},")));
            key
        }
    };
    let with = |more: &[TextChange]| editor.code_with(looping, &[&header, more].concat());
    let Some(old) = &it.key else {
        let value = editor.with_wrapping(&it.value);
        let [open, close] = editor.with_braces(looping);
        let code = with(&[open, editor.put(value.at(value.start), &format!("{key} => ")), close]);
        return Some(NewMap::of_elements(code, is_by_position, prerequisite));
    };
    let new_key = editor.put(editor.with_wrapping(old), &key);
    let old_as_value = editor.put(editor.with_wrapping(&it.value), &editor.code(old).to_string());
    Some(NewMap {
        old_keys: with(&[new_key.clone(), old_as_value]),
        code: with(&[new_key]),
        old_key: key_from_element(editor, it, old, flow),
        is_by_position,
        prerequisite,
    })
}

/// The old key in terms of `each.value`, such as its `id` for `{ for s in list : s.id => s }`.
fn key_from_element(editor: Editor, it: &Loop, old: &Expr, flow: &KeyFlow) -> Option<Code> {
    if editor.code(old) == editor.code(&it.value) {
        return Some(Code::term(EACH_VALUE));
    }
    let (Kind::Name(element), LoopNames::Variables { value, .. }) = (&it.value.kind, &it.names)
    else {
        return None;
    };
    let mut changes = Vec::new();
    for part in old.descendants() {
        match &part.kind {
            Kind::Name(name) if name == element && name == value => {
                changes.push(editor.replace(part, &Code::term(EACH_VALUE)));
            }
            Kind::Name(name) if names::declares(&it.names, name) || flow.is_bound(name) => {
                return None;
            }
            // It could give the element's name another meaning.
            Kind::Loop(_) => return None,
            _ => {}
        }
    }
    // A key is a string, whatever it was made from.
    let code = editor.code_with(old, &changes);
    Some(if matches!(old.kind, Kind::Template(_)) { code } else { Code::call("tostring", code) })
}

/// Gives an object's computed keys literal names: `{ (a.b.id) = 1 }` becomes `{ b = 1 }`.
fn from_entries(editor: Editor, object: &Expr, entries: &[Entry]) -> Option<NewMap> {
    let names = distinct_names(entries.iter().map(|entry| &entry.key))?;
    let (mut changes, mut old_keys) = (Vec::new(), Vec::new());
    for (Entry { key, .. }, name) in entries.iter().zip(names) {
        if let Kind::Text(text) = &key.kind {
            old_keys.push(format!("{name} = {}", quoted(text)));
        } else {
            changes.push(editor.put(editor.with_wrapping(key), &name));
            old_keys.push(format!("{name} = {}", editor.code(key)));
        }
    }
    Some(NewMap {
        code: editor.code_with(object, &changes),
        old_key: None,
        old_keys: Code::term(format!("{{ {} }}", old_keys.join(", "))),
        is_by_position: false,
        prerequisite: None,
    })
}

/// Turns a literal list into a map with a name for each item: `[a.b.id]` becomes `{ b = a.b.id }`.
fn with_named_items(editor: Editor, list: &Expr) -> Option<Code> {
    let Kind::Tuple(items) = &list.kind else { return None };
    let mut changes = Vec::from(editor.with_braces(list));
    for (item, name) in items.iter().zip(distinct_names(items)?) {
        changes.push(
            editor.put(editor.with_wrapping(item), &format!("{name} = {}", editor.code(item))),
        );
    }
    Some(editor.code_with(list, &changes))
}

/// A new key for each old one, as it is written before the `=`. `None` if one has no name, or two
/// have the same.
fn distinct_names<'e>(old_keys: impl IntoIterator<Item = &'e Expr>) -> Option<Vec<String>> {
    let mut taken = HashSet::new();
    let written = |old_key| {
        let name = name_for(old_key).filter(|name| taken.insert(name.clone()))?;
        let is_bare = access(&name).starts_with('.') && !["for", "null"].contains(&name.as_str());
        Some(if is_bare { name } else { quoted(&name) })
    };
    old_keys.into_iter().map(written).collect()
}

/// A name for an old key: the text that is spelled out in it, or else the name of the resource that
/// it comes from.
fn name_for(old_key: &Expr) -> Option<String> {
    let literal: String = match &old_key.kind {
        Kind::Text(text) => return Some(text.to_string()),
        Kind::Template(parts) => (parts.iter())
            .filter_map(|part| if let Kind::Text(text) = &part.kind { Some(&**text) } else { None })
            .collect(),
        _ => String::new(),
    };
    let words = old_key.descendants().map(Expr::reference).find(|words| words.len() > 1)?;
    let label = if words[0] == "data" { words.get(2)? } else { words[1] };
    let literal = literal.trim_matches(|it: char| !it.is_alphanumeric());
    Some(if literal.is_empty() { label } else { literal }.to_owned())
}

/// A collection whose own keys or indices are known.
struct Keyed {
    code: Code,
    prerequisite: Option<Proposal>,
}

/// The collection, edited if need be so that its keys are known. `None` if they are unknown, and no
/// edit that keeps the value makes them known.
fn with_known_keys<'a>(
    bench: &mut Workbench<'a>,
    collection: &'a Expr,
    maker: &Hop<'a>,
) -> Option<Keyed> {
    let editor = bench.editor;
    let mut parts = Vec::new();
    for finding in bench.causes(collection, &maker.scope, Need::of(Aspect::Keys)) {
        for end in &finding.routes {
            let proposal = cidrsubnet::propose(editor, end)
                .or_else(|| input::propose(editor, &finding, end))
                .or_else(|| drop_try::propose(bench, end))?;
            parts.push(vec![proposal]);
        }
    }
    if parts.is_empty() {
        return Some(Keyed { code: editor.code(collection), prerequisite: None });
    }
    let mut prerequisite = for_all_parts(parts).pop()?;
    let code = editor.code_with(collection, &prerequisite.changes);
    let is_inside = |span: &Span| collection.span.contains(*span);
    prerequisite
        .changes
        .retain(|it| !matches!(it, TextChange::Replace(span, _) if is_inside(span)));
    Some(Keyed { code, prerequisite: Some(prerequisite) })
}

/// The map and the `.id` in `values(map)[*].id`.
fn splat_of_values(list: &Expr) -> Option<(&Expr, String)> {
    let Kind::Traversal(base, accesses) = &list.kind else { return None };
    let [Access::Splat, rest @ ..] = &accesses[..] else { return None };
    let attributes = rest.iter().map(|it| match it {
        Access::Index(Expr { kind: Kind::Text(name), .. }) => Some(access(name)),
        Access::Index(_) | Access::Splat => None,
    });
    Some((base.as_call("values")?.first()?, attributes.collect::<Option<_>>()?))
}
