//! What an API calls each attribute.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Lowering;
use crate::grammar::wire::member::{ON_WIRE, SENT, WIRE_NAME};
use crate::grammar::wire::{CASES, provider};
use crate::intern;
use crate::model::Body;
use crate::node::Node;

impl Lowering<'_> {
    /// Spells wire names as this `provider.yaml` says.
    pub fn with_wire_case_of(self, provider_file: Option<&Node>) -> Self {
        let case = provider_file.and_then(|file| file.word_of(provider::WIRE_CASE, &CASES));
        Self { wire_case: case.unwrap_or(self.wire_case), ..self }
    }

    pub(super) fn wire_name(&mut self, name: &str, node: &Node) -> Option<&'static str> {
        if node.flag_of(ON_WIRE) == Some(false) {
            self.forbid(node, [WIRE_NAME], "names what is not on the wire; remove one of the two");
            self.forbid(node, [SENT], "is for what is on the wire; remove one of the two");
            return None;
        }
        Some(match node.text_of(WIRE_NAME) {
            Some(written) => intern::text(written),
            None => intern::text(&(self.wire_case)(name)),
        })
    }

    /// Reports two attributes with one wire name. `nodes` is in the order of the attributes.
    pub(super) fn check_wire_names(&mut self, body: &Body, nodes: &[Cow<'_, Node>]) {
        let mut taken = BTreeMap::new();
        for (attribute, node) in body.attributes.iter().zip(nodes) {
            let Some(wire_name) = attribute.wire_name else { continue };
            let Some((first, first_node)) = taken.insert(wire_name, (attribute.name, node)) else {
                continue;
            };
            let written = node.get(WIRE_NAME).or(first_node.get(WIRE_NAME)).unwrap_or(node);
            let message = format!(
                "`{first}` and `{}` are both `{wire_name}` on the wire; give one another \
                 `{WIRE_NAME}`",
                attribute.name
            );
            self.report(&written.at, message);
        }
    }
}
