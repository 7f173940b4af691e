//! The attributes and blocks of one object, and the checks that look at several of them.

use std::collections::BTreeSet;

use super::{Lowering, names};
use crate::mistakes::suggest;
use crate::model::{Attribute, Body, Constraint, Mode, Nesting};
use crate::yaml::{Entry, Node};

/// What encloses an attribute, as far as that limits it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub is_top: bool,
    pub in_collection: bool,
    pub in_set: bool,
    pub in_computed: bool,
}

impl Place {
    pub const TOP: Self = Self { is_top: true, ..Self::META };
    /// `provider_meta` reserves no names.
    pub const META: Self =
        Self { is_top: false, in_collection: false, in_set: false, in_computed: false };

    pub fn within(self, nesting: Nesting, mode: Mode) -> Self {
        Self {
            is_top: false,
            in_collection: self.in_collection
                || !matches!(nesting, Nesting::Single | Nesting::Group),
            in_set: self.in_set || nesting == Nesting::Set,
            in_computed: self.in_computed || mode == Mode::Computed,
        }
    }
}

/// A body, and every name written in it, whether or not its attribute was sound.
pub(super) struct Scope {
    pub body: Body,
    written: BTreeSet<String>,
}

impl Lowering<'_> {
    pub(super) fn body(&mut self, node: &Node, place: Place) -> Scope {
        let mut scope =
            self.members(node.entries_of("attributes"), node.entries_of("blocks"), place);
        for group in node.items_of("exactly_one_of").iter().filter(|group| !group.is_mistaken()) {
            let distinct: BTreeSet<_> = group.items().iter().map(Node::text).collect();
            if distinct.len() < group.items().len().max(2) {
                self.report(
                    &group.at,
                    "a group needs two or more different names; for one, use `required`",
                );
            }
            let names = group
                .items()
                .iter()
                .filter_map(|name| self.optional_sibling(name, &scope))
                .collect();
            scope.body.exactly_one_of.push(names);
        }
        scope
    }

    pub(super) fn members(
        &mut self,
        attributes: &[Entry],
        blocks: &[Entry],
        place: Place,
    ) -> Scope {
        let mut written = BTreeSet::new();
        let mut members = Vec::new();
        let entries = attributes
            .iter()
            .map(|entry| (entry, false))
            .chain(blocks.iter().map(|entry| (entry, true)));
        for (entry, is_block) in entries {
            self.check_member_name(entry, is_block, place);
            if !written.insert(entry.key.clone()) {
                self.report(
                    &entry.at,
                    format!("`{}` is both an attribute and a block; rename one", entry.key),
                );
            } else if let Some(node) = self.with_used(&entry.value) {
                members.extend(
                    self.attribute(entry, &node, is_block, place)
                        .map(|attribute| (attribute, node)),
                );
            }
        }
        members.sort_by(|(left, _), (right, _)| left.name.cmp(&right.name));
        let (attributes, nodes): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let mut scope = Scope { body: Body { attributes, exactly_one_of: Vec::new() }, written };

        // Now that all are known, the keys that name another attribute.
        for (index, node) in nodes.iter().enumerate() {
            let attribute = &scope.body.attributes[index];
            let relations = self.relations(attribute, node, &scope);
            let rule = node.entry("rule").and_then(|rule| self.rule(rule, attribute, &scope));
            self.check_former_names(attribute, node, &scope.body);
            let attribute = &mut scope.body.attributes[index];
            attribute.constraints.extend(relations);
            attribute.rule = rule;
        }
        for (attribute, node) in scope.body.attributes.iter().zip(&nodes) {
            self.check_previous(attribute, node, &scope);
        }
        scope
    }

    /// The attribute that a node names.
    pub(super) fn sibling<'s>(&mut self, name: &Node, scope: &'s Scope) -> Option<&'s Attribute> {
        let text = name.text()?;
        if !scope.written.contains(text) {
            let advice = suggest(text, scope.written.iter().map(String::as_str));
            self.report(&name.at, format!("there is no attribute `{text}` here; {advice}"));
        }
        scope.body.find(text)
    }

    fn check_member_name(&mut self, entry: &Entry, is_block: bool, place: Place) {
        let name = entry.key.as_str();
        self.accept(&entry.at, names::check_name(name));
        if place.is_top && names::reserved(self.kind).contains(&name)
            || is_block && name == "dynamic"
        {
            self.report(
                &entry.at,
                format!("`{name}` is reserved by Terraform here; choose another name"),
            );
        }
    }

    fn relations(&mut self, attribute: &Attribute, node: &Node, scope: &Scope) -> Vec<Constraint> {
        let mut relations = Vec::new();
        for other in node.items_of("conflicts_with") {
            relations.extend(self.optional_sibling(other, scope).map(Constraint::ConflictsWith));
        }
        for other in node.items_of("requires") {
            relations.extend(self.optional_sibling(other, scope).map(Constraint::Requires));
        }
        let mut named = BTreeSet::from([Some(attribute.name.as_str())]);
        for other in node.items_of("conflicts_with").iter().chain(node.items_of("requires")) {
            if !named.insert(other.text()) && !other.is_mistaken() {
                self.report(
                    &other.at,
                    "this names the attribute itself, or one already named; remove it",
                );
            }
        }
        relations
    }

    fn optional_sibling(&mut self, name: &Node, scope: &Scope) -> Option<String> {
        let Attribute { name: other, mode, .. } = self.sibling(name, scope)?;
        match mode {
            Mode::Required => self.refuse(
                &name.at,
                format!("`{other}` is required, so it is always set; make it optional"),
            ),
            Mode::Computed => self.refuse(
                &name.at,
                format!("`{other}` is read-only, so it is never set; make it optional"),
            ),
            Mode::Optional | Mode::OptionalComputed => Some(other.clone()),
        }
    }
}
