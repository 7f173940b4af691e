//! Constraints on one attribute, and the default that has to satisfy them.

use std::collections::BTreeSet;

use regex_lite::Regex;

use super::Lowering;
use super::scope::Scope;
use crate::grammar::Key;
use crate::grammar::attribute::attribute_only::DEFAULT;
use crate::grammar::constraint::{FORMATS, length, on_size, on_value, range, relation};
use crate::intern;
use crate::model::{Attribute, Constraint, Mode, Subject, Type, Value};
use crate::node::{Entry, Node};

impl Lowering<'_> {
    pub(super) fn constraints(&mut self, node: &Node, attribute: &Attribute) -> Vec<Constraint> {
        let mut constraints = Vec::new();
        if attribute.has_integers && attribute.mode != Mode::Computed {
            constraints.push(Constraint::Integer);
        }
        constraints.extend(self.value_constraints(node, &attribute.ty()));
        constraints
    }

    pub(super) fn default(&mut self, node: &Node, attribute: &Attribute) -> Option<Value> {
        let written = node.get(DEFAULT)?;
        let default = self.value(written, &attribute.ty())?;
        let subject = Subject::alone(&default);
        if attribute.constraints.iter().any(|constraint| constraint.is_broken_by(subject)) {
            let message = "the default breaks the attribute's own constraints; change it or them";
            self.report(&written.at, message);
        }
        Some(default)
    }

    /// The constraints that name other attributes.
    pub(super) fn relations(
        &mut self,
        node: &Node,
        attribute: &Attribute,
        scope: &Scope,
    ) -> Vec<Constraint> {
        let mut relations = Vec::new();
        let mut named = BTreeSet::from([attribute.name]);
        let mut read = |key, relation: fn(&'static str) -> Constraint| {
            for other in node.items_of(key) {
                relations.extend(self.reference(other, scope).map(relation));
                if other.text().is_some_and(|name| !named.insert(name)) {
                    let message =
                        "this names the attribute itself, or one already named; remove it";
                    self.report(&other.at, message);
                }
            }
        };
        read(relation::CONFLICTS_WITH, Constraint::ConflictsWith);
        read(relation::REQUIRES, Constraint::Requires);
        relations
    }

    fn value_constraints(&mut self, node: &Node, ty: &Type) -> Vec<Constraint> {
        let mut constraints = Vec::new();
        constraints.extend(self.listed(node, on_value::ONE_OF, ty).map(Constraint::OneOf));
        constraints.extend(self.listed(node, on_value::NONE_OF, ty).map(Constraint::NoneOf));
        constraints.extend(self.range(node, ty));
        constraints.extend(self.length(node, ty));
        constraints.extend(self.pattern(node, ty));
        constraints.extend(self.format(node, ty));
        constraints.extend(self.unique(node, ty));
        let elements = self.on_each(node, on_value::ELEMENTS, ty, ty.element());
        constraints.extend(elements.into_iter().flatten().map(Box::new).map(Constraint::Elements));
        let key = matches!(ty, Type::Map(_)).then_some(&Type::String);
        let keys = self.on_each(node, on_value::KEYS_OF_MAP, ty, key);
        constraints.extend(keys.into_iter().flatten().map(Box::new).map(Constraint::Keys));
        constraints
    }

    fn listed(&mut self, node: &Node, key: Key, ty: &Type) -> Option<Vec<Value>> {
        let entry = node.sound_entry(key)?;
        self.require(matches!(ty, Type::String | Type::Number | Type::Bool), entry, ty)?;
        let items = entry.value.items();
        if items.is_empty() {
            let message = format!("`{}` is empty; list the values", entry.key);
            return self.refuse(&entry.value.at, message);
        }
        Some(items.iter().filter_map(|item| self.value(item, ty)).collect())
    }

    fn range(&mut self, node: &Node, ty: &Type) -> Option<Constraint> {
        let entry = node.sound_entry(on_value::RANGE)?;
        self.require(*ty == Type::Number, entry, ty)?;
        let [min, max] = self.ends(entry, [range::MIN, range::MAX], Self::number)?;
        Some(Constraint::Range { min, max })
    }

    fn length(&mut self, node: &Node, ty: &Type) -> Option<Constraint> {
        let entry = node.sound_entry(on_size::LENGTH)?;
        self.require(*ty == Type::String || ty.element().is_some(), entry, ty)?;
        let count = |_: &mut Self, end: &Node| usize::try_from(end.as_count()?).ok();
        let [min, max] = self.ends(entry, [length::MIN, length::MAX], count)?;
        Some(Constraint::Length { min, max })
    }

    fn pattern(&mut self, node: &Node, ty: &Type) -> Option<Constraint> {
        if !node.has(on_value::PATTERN) {
            let why = "explains a `pattern`, and there is none; add one or remove this";
            self.forbid(node, [on_value::PATTERN_MESSAGE], why);
        }
        let entry = node.sound_entry(on_value::PATTERN)?;
        self.require(*ty == Type::String, entry, ty)?;
        let pattern = entry.value.text()?;
        if let Err(error) = Regex::new(pattern) {
            return self.refuse(&entry.value.at, format!("invalid pattern: {error}; correct it"));
        }
        let pattern = intern::text(pattern);
        let Some(message) = self.prose(node, on_value::PATTERN_MESSAGE) else {
            return Some(Constraint::Pattern(pattern));
        };
        let message = intern::text(&message.replace('\n', " "));
        Some(Constraint::ExplainedPattern { pattern, message })
    }

    fn format(&mut self, node: &Node, ty: &Type) -> Option<Constraint> {
        self.require(*ty == Type::String, node.sound_entry(on_value::FORMAT)?, ty)?;
        node.word_of(on_value::FORMAT, &FORMATS).map(Constraint::Format)
    }

    fn unique(&mut self, node: &Node, ty: &Type) -> Option<Constraint> {
        let entry = node.entry(on_size::UNIQUE).filter(|_| node.is_on(on_size::UNIQUE))?;
        self.require(matches!(ty, Type::List(_)), entry, ty)?;
        Some(Constraint::Unique)
    }

    /// The constraints on each element or key. `part` is their type, if `ty` has such parts.
    fn on_each(
        &mut self,
        node: &Node,
        key: Key,
        ty: &Type,
        part: Option<&Type>,
    ) -> Option<Vec<Constraint>> {
        let entry = node.sound_entry(key)?;
        self.require(part.is_some(), entry, ty)?;
        if entry.value.entries().is_empty() {
            let message = format!("`{}` is empty; give a constraint, such as `length`", entry.key);
            return self.refuse(&entry.at, message);
        }
        Some(self.value_constraints(&entry.value, part?))
    }

    /// Refuses a constraint that does not apply to the type.
    fn require(&mut self, applies: bool, entry: &Entry, ty: &Type) -> Option<()> {
        if applies {
            return Some(());
        }
        let key = &entry.key;
        let message =
            format!("`{key}` does not apply to the type {ty}; remove it or change the type");
        self.refuse(&entry.at, message)
    }

    /// The lower and the upper end of a range, of which one may be open.
    fn ends<T: Ord>(
        &mut self,
        entry: &Entry,
        [lower, upper]: [Key; 2],
        read: fn(&mut Self, &Node) -> Option<T>,
    ) -> Option<[Option<T>; 2]> {
        if entry.value.entries().is_empty() {
            let message = format!("`{}` is empty; give `{lower}`, `{upper}` or both", entry.key);
            return self.refuse(&entry.at, message);
        }
        let ends = [lower, upper].map(|key| read(self, entry.value.get(key)?));
        if let [Some(min), Some(max)] = &ends
            && min > max
        {
            return self.refuse(&entry.at, format!("`{lower}` is above `{upper}`; swap them"));
        }
        Some(ends)
    }
}
