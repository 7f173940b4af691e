//! A resource's identity, and the list resource that needs one.

use super::Lowering;
use super::scope::Scope;
use crate::grammar::state::{identity, stored};
use crate::mistakes::suggest;
use crate::model::{Attribute, Definition, Header, Identity, Kind, Mode};
use crate::node::Node;

impl Lowering<'_> {
    pub(super) fn identity(&mut self, node: &Node, scope: &Scope) -> Option<Identity> {
        let entry = node.entry(stored::IDENTITY)?;
        let keys = &entry.value;
        let mistakes_before = self.mistakes.count();
        let mut named = Vec::new();
        let [required, optional] = [identity::REQUIRED, identity::OPTIONAL].map(|key| {
            let names = keys.items_of(key).iter();
            names.filter_map(|name| self.part(name, scope, &mut named)).collect()
        });
        let lists = || keys.entries().iter().map(|entry| &entry.value);
        let is_reported = self.mistakes.count() > mistakes_before
            || keys.is_mistaken()
            || lists().any(|list| list.is_mistaken() || !list.items().is_empty());
        if named.is_empty() && !is_reported {
            let message = "`identity` names no attribute; write it like `{ required: [id] }`";
            self.report(&entry.at, message);
        }
        let version = keys.get(identity::VERSION).and_then(Node::as_count).unwrap_or(0);
        Some(Identity { version, required, optional })
    }

    /// Checks that a list resource has a resource of the same name to list, and that this resource
    /// has an identity.
    pub fn check_listed(&mut self, list: &Header, others: &[Definition]) {
        if list.kind != Kind::ListResource {
            return;
        }
        let name = &list.name;
        let resources = others.iter().filter(|other| other.header.kind == Kind::Resource);
        let message = match resources.clone().find(|resource| resource.header.name == *name) {
            Some(resource) if resource.identity.is_some() => return,
            Some(resource) => format!(
                "a query gives identities, and the resource `{name}` has none; add `identity` to {}",
                resource.header.source
            ),
            None => {
                let advice = suggest(name, resources.map(|resource| resource.header.name.as_str()));
                format!("there is no resource `{name}` for this file to list; {advice}")
            }
        };
        self.mistakes.add_for_file(&list.source, message);
    }

    fn part(
        &mut self,
        name: &Node,
        scope: &Scope,
        named: &mut Vec<&'static str>,
    ) -> Option<&'static str> {
        let attribute = self.sibling(name, scope)?;
        // Behaviour may require a replacement by itself, and the runtime checks what it does.
        let is_updated =
            !self.hand_written && attribute.mode != Mode::Computed && attribute.replace.is_none();
        let problem = if named.contains(&attribute.name) {
            "appears twice; keep one"
        } else if !Identity::can_hold(&attribute.ty()) {
            "has a type that no identity can hold; name a string, number or bool, or a list of those"
        } else if is_secret(attribute) {
            "is sensitive or write-only, and an identity is stored and shown; name another"
        } else if is_updated {
            "could change in an update, and an identity cannot; add `forces_replacement: true` to it"
        } else {
            named.push(attribute.name);
            return Some(attribute.name);
        };
        self.refuse(&name.at, format!("`{}` {problem}", attribute.name))
    }
}

fn is_secret(attribute: &Attribute) -> bool {
    attribute.sensitive || attribute.write_only
}
