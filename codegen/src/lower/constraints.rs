//! Constraints on one value, and the default that has to satisfy them.

use regex_lite::Regex;

use super::Lowering;
use crate::model::{Attribute, Bounds, Constraint, Literal, Type};
use crate::yaml::{Entry, Node};

impl Lowering<'_> {
    pub(super) fn constraints(&mut self, node: &Node, attribute: &Attribute) -> Vec<Constraint> {
        let ty = attribute.ty();
        let entries =
            ["one_of", "range", "length", "pattern"].into_iter().filter_map(|key| node.entry(key));
        entries
            .filter(|entry| !entry.value.is_mistaken())
            .filter_map(|entry| self.constraint(entry, &ty))
            .collect()
    }

    pub(super) fn default(&mut self, node: &Node, attribute: &Attribute) -> Option<Literal> {
        let default = self.value(node, &attribute.ty())?;
        if !attribute.constraints.iter().all(|constraint| allows(constraint, &default)) {
            self.report(
                &node.at,
                "the default breaks the attribute's own constraints; change it or them",
            );
        }
        Some(default)
    }

    fn constraint(&mut self, entry: &Entry, ty: &Type) -> Option<Constraint> {
        let node = &entry.value;
        match (entry.key.as_str(), ty) {
            ("one_of", _) if node.items().is_empty() => {
                self.refuse(&node.at, "`one_of` is empty; list the values")
            }
            ("one_of", Type::String | Type::Number | Type::Bool) => Some(Constraint::OneOf(
                node.items().iter().filter_map(|item| self.value(item, ty)).collect(),
            )),
            ("range", Type::Number) => self.bounds(entry, Self::number).map(Constraint::Range),
            ("length", Type::String | Type::List(_) | Type::Set(_) | Type::Map(_)) => {
                self.bounds(entry, |_, end| end.as_count()).map(Constraint::Length)
            }
            ("pattern", Type::String) => match Regex::new(node.text()?) {
                Ok(pattern) => Some(Constraint::Pattern(pattern.as_str().to_owned())),
                Err(error) => {
                    self.refuse(&node.at, format!("invalid pattern: {error}; correct it"))
                }
            },
            (key, _) => self.refuse(
                &entry.at,
                format!("`{key}` does not apply to the type {ty}; remove it or change the type"),
            ),
        }
    }

    fn bounds<T: Ord>(
        &mut self,
        entry: &Entry,
        read: fn(&mut Self, &Node) -> Option<T>,
    ) -> Option<Bounds<T>> {
        if entry.value.entries().is_empty() {
            return self
                .refuse(&entry.at, format!("`{}` is empty; give `min`, `max` or both", entry.key));
        }
        match ["min", "max"].map(|end| entry.value.get(end).and_then(|end| read(self, end))) {
            [Some(min), Some(max)] if min > max => {
                self.refuse(&entry.at, "`min` is above `max`; swap them")
            }
            [min, max] => Some(Bounds { min, max }),
        }
    }
}

fn allows(constraint: &Constraint, value: &Literal) -> bool {
    let has_length = |bounds: &Bounds<u32>, length: usize| {
        length.try_into().is_ok_and(|length| bounds.contains(&length))
    };
    match (constraint, value) {
        (Constraint::OneOf(choices), _) => choices.contains(value),
        (Constraint::Range(bounds), Literal::Number(number)) => bounds.contains(number),
        (Constraint::Length(bounds), Literal::String(text)) => {
            has_length(bounds, text.chars().count())
        }
        (Constraint::Length(bounds), Literal::Sequence(items)) => has_length(bounds, items.len()),
        (Constraint::Length(bounds), Literal::Mapping(entries)) => {
            has_length(bounds, entries.len())
        }
        (Constraint::Pattern(pattern), Literal::String(text)) => {
            Regex::new(pattern).is_ok_and(|regex| regex.is_match(text))
        }
        _ => true,
    }
}
