//! Keys about state that comes from elsewhere: older versions, imports and other types.

use super::scope::Scope;
use super::{Lowering, names, rule};
use crate::grammar::api;
use crate::grammar::attribute::common::RENAMED;
use crate::grammar::state::{UPGRADES, import, move_source, moved_attribute, rename, stored};
use crate::intern;
use crate::model::{Attribute, Body, Fill, Import, Move, MovedAttribute, Rename, Upgrade};
use crate::node::{Entry, Node};

impl Lowering<'_> {
    pub(super) fn upgrade(&mut self, node: &Node) -> Upgrade {
        let upgrade = node.word_of(stored::UPGRADE, &UPGRADES).unwrap_or(Upgrade::Automatic);
        if upgrade == Upgrade::HandWritten && self.version == 0 {
            let why = "has no older version to start from; raise `version`";
            self.forbid(node, [stored::UPGRADE], why);
        } else if upgrade == Upgrade::HandWritten && !self.hand_written {
            let why = "needs behaviour in Rust; add `hand_written: true` to the file";
            self.forbid(node, [stored::UPGRADE], why);
        }
        upgrade
    }

    pub(super) fn renames(&mut self, node: &Node) -> Vec<Rename> {
        let mut renames = Vec::new();
        for item in node.items_of(RENAMED) {
            let rename = self.rename(item, &renames);
            renames.extend(rename);
        }
        renames
    }

    pub(super) fn check_former_names(&mut self, node: &Node, attribute: &Attribute, body: &Body) {
        let Some(entry) = node.entry(RENAMED) else { return };
        for Rename { from, in_version } in &attribute.renames {
            // A copy may open the same stored value as its source.
            let mut others = (body.attributes.iter())
                .filter(|other| other.name != attribute.name && !is_copy_of(other, attribute));
            if let Some(other) = others.find(|other| other.name_in(in_version - 1) == *from) {
                let message = format!(
                    "in older state `{from}` would also be `{}`; choose another name for that",
                    other.name
                );
                self.report(&entry.at, message);
            }
        }
    }

    pub(super) fn import(&mut self, node: &Node, scope: &Scope) -> Option<Import> {
        let entry = node.entry(stored::IMPORT)?;
        let example_id = entry.value.text_of(import::EXAMPLE_ID)?.to_owned();
        let adopted = entry.value.items_of(import::ADOPTS).iter();
        let mut adopts: Vec<_> =
            adopted.filter_map(|name| Some(self.argument(name, scope)?.name)).collect();
        if self.has_api {
            let unseen = scope.body.attributes.iter().filter(|own| is_unseen_by_import(own));
            adopts.extend(unseen.map(|own| own.name));
            adopts.sort_unstable();
            adopts.dedup();
        }
        let Some(name) = entry.value.get(import::INTO) else {
            if !self.hand_written && !entry.value.has(api::import::ID) {
                let message = "nothing takes the id; name an attribute with `into`, or add \
                               `hand_written: true`";
                self.report(&entry.at, message);
            }
            return Some(Import { into: None, adopts, example_id });
        };
        let target = self.sibling(name, scope)?;
        if target.write_only || target.inner().is_some() {
            let message =
                "the id is stored; name an attribute that has a `type` and is not write-only";
            self.report(&name.at, message);
        }
        Some(Import { into: Some(target.name.to_owned()), adopts, example_id })
    }

    pub(super) fn moves(&mut self, node: &Node, scope: &Scope) -> Vec<Move> {
        let mut moves = Vec::new();
        for source in node.items_of(stored::MOVED_FROM) {
            let found = self.move_source(source, &moves, scope);
            moves.extend(found);
        }
        // The runtime hands every source without attributes to the hook, if there is one.
        let takes_nothing = |source: &Move| !source.hand_written && source.attributes.is_empty();
        if moves.iter().any(|source| source.hand_written) && moves.iter().any(takes_nothing) {
            let why = "has an empty `attributes` beside a hand-written move; remove that key";
            self.forbid(node, [stored::MOVED_FROM], why);
        }
        moves
    }

    fn rename(&mut self, item: &Node, earlier: &[Rename]) -> Option<Rename> {
        let from = item.text_of(rename::FROM)?;
        let version = item.get(rename::IN_VERSION)?;
        let in_version = version.as_count()?;
        if !(1..=self.version).contains(&in_version) {
            let message = format!(
                "a rename needs a new schema version, and the file's is {}; raise `version` and \
                 name it here",
                self.version
            );
            return self.refuse(&version.at, message);
        }
        let in_version = i64::from(in_version);
        if earlier.iter().any(|earlier| earlier.in_version == in_version) {
            let message = "the attribute is renamed twice in this version; keep one";
            return self.refuse(&version.at, message);
        }
        Some(Rename { from: intern::text(from), in_version })
    }

    fn move_source(&mut self, node: &Node, earlier: &[Move], scope: &Scope) -> Option<Move> {
        let name = node.get(move_source::TYPE)?;
        let type_name = name.text()?;
        self.accept(&name.at, names::check_type_name(type_name));
        if earlier.iter().any(|earlier| earlier.type_name == type_name) {
            self.report(&name.at, format!("`{type_name}` appears twice; keep one"));
        }
        let hand_written = !node.has(move_source::ATTRIBUTES);
        if hand_written && !self.hand_written {
            let message = "nothing takes this type's state; list its `attributes`, or add \
                           `hand_written: true` to the file";
            self.report(&name.at, message);
        }
        let entries = node.entries_of(move_source::ATTRIBUTES).iter();
        let mut unless_set = Vec::new();
        for written in node.items_of(move_source::UNLESS_SET) {
            let Some(name) = written.text() else { continue };
            self.accept(&written.at, names::check_name(name));
            unless_set.push(name.to_owned());
        }
        Some(Move {
            unless_set,
            type_name: type_name.to_owned(),
            version: node.get(move_source::VERSION).and_then(Node::as_count).unwrap_or(0),
            hand_written,
            attributes: entries.filter_map(|entry| self.moved_attribute(entry, scope)).collect(),
        })
    }

    fn moved_attribute(&mut self, entry: &Entry, scope: &Scope) -> Option<MovedAttribute> {
        let target = self.find(&entry.key, &entry.at, scope)?;
        let ty = self.declared(&entry.value, moved_attribute::TYPE)?.ty;
        if !rule::takes(target, &ty) || target.any(|part| part.write_only) {
            let message = format!(
                "`{}` cannot store a {ty}; name an attribute of that type, or a dynamic one",
                target.name
            );
            self.report(&entry.at, message);
        }
        let theirs = entry.value.text_of(moved_attribute::FROM)?.to_owned();
        Some(MovedAttribute { ours: target.name.to_owned(), theirs, ty })
    }
}

fn is_copy_of(copy: &Attribute, source: &Attribute) -> bool {
    let copies = copy.rule.as_ref().is_some_and(|rule| rule.fill == Fill::Copy(source.name));
    copies && copy.ty() == source.ty()
}

/// Whether an import leaves the argument null, so that setting it afterwards would replace the
/// object. A secret never counts: if it were adopted, state would hold one that the object lacks.
fn is_unseen_by_import(argument: &Attribute) -> bool {
    let is_secret = argument.any(|part| part.sensitive);
    !argument.read_back && argument.wire_name.is_some() && argument.replace.is_some() && !is_secret
}
