//! The attributes and blocks of one object, and the keys by which one names another.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::placement::{Place, Syntax};
use super::scope::Scope;
use super::{Lowering, names};
use crate::grammar::attribute::{blocks, members};
use crate::mistakes::{Span, suggest};
use crate::model::{Attribute, Body, Group, Quota};
use crate::node::{Entry, Node};

impl Lowering<'_> {
    pub(super) fn body(&mut self, node: &Node, place: Place) -> Scope {
        let attributes = node.entries_of(members::ATTRIBUTES);
        let mut scope = self.members(attributes, node.entries_of(blocks::BLOCKS), place);
        for (key, quota) in [
            (members::EXACTLY_ONE_OF, Quota::ExactlyOne),
            (members::AT_LEAST_ONE_OF, Quota::AtLeastOne),
        ] {
            for names in node.items_of(key).iter().filter(|names| !names.is_mistaken()) {
                let group = self.group(names, quota, &scope);
                scope.body.groups.push(group);
            }
        }
        scope
    }

    pub(super) fn members(
        &mut self,
        attributes: &[Entry],
        blocks: &[Entry],
        place: Place,
    ) -> Scope {
        let mut scope = Scope::default();
        let mut members = Vec::new();
        for (entries, syntax) in [(attributes, Syntax::Attribute), (blocks, Syntax::Block)] {
            for entry in entries {
                self.check_member_name(entry, syntax, place);
                if !scope.written.insert(entry.key.clone()) {
                    let message =
                        format!("`{}` is both an attribute and a block; rename one", entry.key);
                    self.report(&entry.at, message);
                } else if let Some(node) = self.with_used(&entry.value)
                    && let Some(attribute) = self.attribute(entry, &node, syntax, place)
                {
                    members.push((attribute, node));
                }
            }
        }
        members.sort_by(|(left, _), (right, _)| left.name.cmp(right.name));
        let (attributes, nodes): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        scope.body = Body::new(attributes);
        self.check_wire_names(&scope.body, &nodes);
        self.link(&mut scope, &nodes);
        scope
    }

    /// Lowers the keys that name another attribute, now that all attributes are known. `nodes` is
    /// in the order of the attributes.
    fn link(&mut self, scope: &mut Scope, nodes: &[Cow<'_, Node>]) {
        for (index, node) in nodes.iter().enumerate() {
            let attribute = &scope.body.attributes[index];
            let relations = self.relations(node, attribute, scope);
            let rule = self.rule(node, attribute, scope);
            let promise = self.promise(node, attribute, scope);
            let must_be_known = self.refusal(node, scope);

            let attribute = &mut scope.body.attributes[index];
            attribute.constraints.extend(relations);
            attribute.rule = rule;
            attribute.promise = promise;
            attribute.must_be_known = must_be_known;
        }
        for (attribute, node) in scope.body.attributes.iter().zip(nodes) {
            self.check_previous(node, attribute, scope);
            self.check_former_names(node, attribute, &scope.body);
        }
    }

    pub(super) fn find<'s>(
        &mut self,
        name: &str,
        at: &Span,
        scope: &'s Scope,
    ) -> Option<&'s Attribute> {
        if !scope.written.contains(name) {
            let advice = suggest(name, scope.written.iter().map(String::as_str));
            self.report(at, format!("there is no attribute `{name}` here; {advice}"));
        }
        scope.body.find(name)
    }

    /// The attribute that a node names.
    pub(super) fn sibling<'s>(&mut self, name: &Node, scope: &'s Scope) -> Option<&'s Attribute> {
        self.find(name.text()?, &name.at, scope)
    }

    /// The attribute that a node names, which must be stored and set by the configuration alone.
    pub(super) fn argument<'s>(&mut self, name: &Node, scope: &'s Scope) -> Option<&'s Attribute> {
        let sibling = self.sibling(name, scope)?;
        if sibling.any(|part| part.is_computed() && !part.keeps_first || part.write_only) {
            let message = format!(
                "`{}` is computed or write-only, so a rule cannot follow it; name an argument",
                sibling.name
            );
            return self.refuse(&name.at, message);
        }
        Some(sibling)
    }

    fn group(&mut self, names: &Node, quota: Quota, scope: &Scope) -> Group {
        let items = names.items();
        let distinct: BTreeSet<_> = items.iter().map(Node::text).collect();
        if items.len() < 2 || distinct.len() < items.len() {
            let message = "a group needs two or more different names; for one, use `required`";
            self.report(&names.at, message);
        }
        let names = items.iter().filter_map(|name| self.reference(name, scope));
        Group { quota, names: names.collect() }
    }

    fn check_member_name(&mut self, entry: &Entry, syntax: Syntax, place: Place) {
        let name = entry.key.as_str();
        self.accept(&entry.at, names::check_name(name));
        let is_meta_argument = place.is_top && self.kind.reserved_names().contains(&name);
        let is_dynamic_block = syntax == Syntax::Block && name == "dynamic";
        if is_meta_argument || is_dynamic_block {
            let message = format!("`{name}` is reserved by Terraform here; choose another name");
            self.report(&entry.at, message);
        }
    }
}
