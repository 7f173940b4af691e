//! Keys about state that comes from elsewhere: older versions, imports and other types.

use super::body::Scope;
use super::{Lowering, names, rule};
use crate::model::{Attribute, Body, Import, Move, MovedAttribute, Rename, Type};
use crate::yaml::{Content, Entry, Node};

impl Lowering<'_> {
    pub(super) fn renames(&mut self, node: &Node) -> Vec<Rename> {
        let mut renames: Vec<Rename> = Vec::new();
        for item in node.items_of("renamed") {
            let (Some(from), Some(version)) = (item.text_of("from"), item.get("in_version")) else {
                continue;
            };
            let Some(in_version) = version.as_count() else { continue };
            if !(1..=self.version).contains(&in_version) {
                let current = self.version;
                self.report(&version.at, format!("a rename needs a new schema version, and the file's is {current}; raise `version` and name it here"));
            } else if renames.iter().any(|earlier| earlier.in_version == in_version) {
                self.report(
                    &version.at,
                    "the attribute is renamed twice in this version; keep one",
                );
            } else {
                renames.push(Rename { from: from.to_owned(), in_version });
            }
        }
        renames
    }

    pub(super) fn check_former_names(&mut self, attribute: &Attribute, node: &Node, body: &Body) {
        let Some(entry) = node.entry("renamed") else { return };
        for Rename { from, in_version } in &attribute.renames {
            let mut others = body.attributes.iter().filter(|other| other.name != attribute.name);
            if let Some(other) = others.find(|other| other.name_in(in_version - 1) == from) {
                self.report(
                    &entry.at,
                    format!(
                        "in older state `{from}` would also be `{}`; choose another name for that",
                        other.name
                    ),
                );
            }
        }
    }

    pub(super) fn import(&mut self, entry: &Entry, scope: &Scope) -> Option<Import> {
        let example_id = entry.value.text_of("example_id")?.to_owned();
        let Some(name) = entry.value.get("into") else {
            if !self.hand_written {
                self.report(&entry.at, "nothing takes the id; name an attribute with `into`, or add `hand_written: true`");
            }
            return Some(Import { into: None, example_id });
        };
        let target = self.sibling(name, scope)?;
        if target.ty() != Type::String || target.write_only {
            self.report(
                &name.at,
                "an id is stored as a string; name a string attribute that is not write-only",
            );
        }
        Some(Import { into: Some(target.name.clone()), example_id })
    }

    pub(super) fn moves(&mut self, node: &Node, scope: &Scope) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::new();
        for source in node.items_of("moved_from") {
            let Some((name, type_name)) =
                source.get("type").and_then(|name| Some((name, name.text()?)))
            else {
                continue;
            };
            self.accept(&name.at, names::check_name(type_name));
            if moves.iter().any(|earlier| earlier.type_name == type_name) {
                self.report(&name.at, format!("`{type_name}` appears twice; keep one"));
            }
            let attributes = source.entries_of("attributes").iter();
            moves.push(Move {
                type_name: type_name.to_owned(),
                version: source.get("version").and_then(Node::as_count).unwrap_or(0),
                attributes: attributes
                    .filter_map(|entry| self.moved_attribute(entry, scope))
                    .collect(),
            });
        }
        moves
    }

    fn moved_attribute(&mut self, entry: &Entry, scope: &Scope) -> Option<MovedAttribute> {
        let name = Node {
            at: entry.at.clone(),
            content: Content::Scalar { text: entry.key.clone(), is_plain: true },
        };
        let target = self.sibling(&name, scope)?;
        let ty = self.ty(entry.value.get("type")?)?;
        if !rule::takes(target, &ty) || target.any(|part| part.write_only) {
            self.report(
                &entry.at,
                format!(
                    "`{}` cannot store a {ty}; name an attribute of that type, or a dynamic one",
                    target.name
                ),
            );
        }
        Some(MovedAttribute {
            ours: target.name.clone(),
            theirs: entry.value.text_of("from")?.to_owned(),
            ty,
        })
    }
}
