//! Values written in a schema file, read by the type that they must have.

use std::collections::BTreeMap;

use bigdecimal::BigDecimal;

use super::Lowering;
use crate::model::{Literal, Type};
use crate::yaml::{Content, Node};

/// The CLI keeps about this many, and would never find a longer number equal to its own copy.
const MAX_DIGITS: usize = 150;

impl Lowering<'_> {
    /// A value that is not null.
    pub(super) fn value(&mut self, node: &Node, ty: &Type) -> Option<Literal> {
        if node.is_null() {
            return self.refuse(
                &node.at,
                "null means \"not set\"; give a value, or put the word in quotes",
            );
        }
        self.literal(node, ty)
    }

    pub(super) fn number(&mut self, node: &Node) -> Option<BigDecimal> {
        let message =
            format!("expected a number; write a decimal one of at most {MAX_DIGITS} digits");
        parse_number(node).or_else(|| self.refuse(&node.at, message))
    }

    fn literal(&mut self, node: &Node, ty: &Type) -> Option<Literal> {
        match (ty, &node.content) {
            (_, Content::Mistaken) => None,
            _ if node.is_null() => Some(Literal::Null),
            (Type::Number, _) => self.number(node).map(Literal::Number),
            (Type::Bool, _) if node.as_flag().is_some() => node.as_flag().map(Literal::Bool),
            // Only here does YAML's own reading of a scalar decide, so only here do quotes matter.
            (Type::Dynamic, Content::Scalar { text, is_plain: true }) => {
                let typed = node
                    .as_flag()
                    .map(Literal::Bool)
                    .or_else(|| parse_number(node).map(Literal::Number));
                Some(typed.unwrap_or_else(|| Literal::String(text.clone())))
            }
            (Type::String | Type::Dynamic, Content::Scalar { text, .. }) => {
                Some(Literal::String(text.clone()))
            }
            (Type::List(element) | Type::Set(element) | Type::Map(element), _)
                if element.has_dynamic() && node.items().len() + node.entries().len() > 0 =>
            {
                self.refuse(
                    &node.at,
                    format!(
                        "a {ty} has no element type to read this by; leave it empty or fix the type"
                    ),
                )
            }
            (Type::Dynamic, Content::List(_)) => self.items(node, |_| ty).map(Literal::Sequence),
            (Type::List(element), Content::List(_)) => {
                self.items(node, |_| element).map(Literal::Sequence)
            }
            (Type::Set(element), Content::List(_)) => {
                let mut items = self.items(node, |_| element)?;
                items.sort_unstable();
                items.dedup();
                Some(Literal::Sequence(items))
            }
            (Type::Tuple(types), Content::List(items)) if types.len() == items.len() => {
                self.items(node, |index| &types[index]).map(Literal::Sequence)
            }
            (Type::Dynamic, Content::Map(_)) => self.entries(node, |_| ty),
            (Type::Map(element), Content::Map(_)) => self.entries(node, |_| element),
            (Type::Object(types), Content::Map(entries))
                if types.len() == entries.len()
                    && entries.iter().all(|entry| types.contains_key(&entry.key)) =>
            {
                self.entries(node, |key| &types[key])
            }
            _ => self.refuse(
                &node.at,
                format!("this is no value of the type {ty}; change it or the type"),
            ),
        }
    }

    fn items<'t>(&mut self, node: &Node, ty: impl Fn(usize) -> &'t Type) -> Option<Vec<Literal>> {
        let items: Vec<_> = node
            .items()
            .iter()
            .enumerate()
            .map(|(index, item)| self.literal(item, ty(index)))
            .collect();
        items.into_iter().collect()
    }

    fn entries<'t>(&mut self, node: &Node, ty: impl Fn(&str) -> &'t Type) -> Option<Literal> {
        let entries = node.entries().iter();
        let read: BTreeMap<_, _> = entries
            .filter_map(|entry| {
                Some((entry.key.clone(), self.literal(&entry.value, ty(&entry.key))?))
            })
            .collect();
        (read.len() == node.entries().len()).then_some(Literal::Mapping(read))
    }
}

fn parse_number(node: &Node) -> Option<BigDecimal> {
    let number: BigDecimal = node.text().filter(|text| text.len() <= MAX_DIGITS)?.parse().ok()?;
    (number.fractional_digit_count().unsigned_abs() <= MAX_DIGITS as u64)
        .then(|| number.normalized())
}
