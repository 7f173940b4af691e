//! The names in `conflicts_with`, `requires` and groups, which may lead to another level.

use super::Lowering;
use super::scope::Scope;
use crate::intern;
use crate::mistakes::suggest;
use crate::model::{Attribute, Body, Mode, Reference};
use crate::node::Node;

/// A reference to another level, which can be checked only once the whole file has been read.
pub(super) struct Pending {
    enclosing: Vec<String>,
    written: Node,
}

impl Lowering<'_> {
    /// Reads a reference, which must name an attribute that a configuration may or may not set. One
    /// to another level is checked later, by `check_references`.
    pub(super) fn reference(&mut self, written: &Node, scope: &Scope) -> Option<&'static str> {
        let text = written.text()?;
        if Reference::parse(text).is_sibling() {
            let sibling = self.sibling(written, scope)?;
            self.accept(&written.at, check_is_optional(text, &[sibling]))?;
        } else {
            self.references
                .push(Pending { enclosing: self.enclosing.clone(), written: written.clone() });
        }
        Some(intern::text(text))
    }

    pub(super) fn check_references(&mut self, top: &Body, mistakes_before: usize) {
        let references = std::mem::take(&mut self.references);
        // An attribute with a mistake is missing from its body, and would be reported again.
        if self.mistakes.count() > mistakes_before {
            return;
        }
        for Pending { enclosing, written } in references {
            let text = written.text().unwrap_or_default();
            let way = follow(top, &enclosing, text);
            self.accept(&written.at, way.and_then(|way| check_is_optional(text, &way)));
        }
    }
}

/// The attributes on the way down from the level at which the reference starts.
fn follow<'a>(
    top: &'a Body,
    enclosing: &[String],
    text: &str,
) -> Result<Vec<&'a Attribute>, String> {
    let Reference { levels_up, names } = Reference::parse(text);
    let Some(start) = enclosing.len().checked_sub(levels_up) else {
        return Err(format!("`{text}` leads out of the file; remove a `../`"));
    };
    let mut way: Vec<&Attribute> = Vec::new();
    for name in enclosing[..start].iter().map(String::as_str).chain(names) {
        let body = match way.last() {
            None => top,
            Some(last) => last.body().ok_or_else(|| {
                format!("`{}` has no nested attributes; end the name there", last.name)
            })?,
        };
        way.push(body.find(name).ok_or_else(|| {
            let advice = suggest(name, body.attributes.iter().map(|attribute| attribute.name));
            format!("there is no attribute `{name}` at that level; {advice}")
        })?);
    }
    Ok(way.split_off(start))
}

fn check_is_optional(text: &str, way: &[&Attribute]) -> Result<(), String> {
    let problem = if way.iter().any(|attribute| attribute.mode == Mode::Computed) {
        "is read-only, so it is never set"
    } else if way.iter().all(|attribute| attribute.mode == Mode::Required) {
        "is required, so it is always set"
    } else {
        return Ok(());
    };
    Err(format!("`{text}` {problem}; make it optional"))
}
