//! The `api` key: a provider's connection, a resource's calls, or a query.

mod call;
mod connection;
mod query;
mod resource;

use super::Lowering;
use super::scope::Scope;
use crate::grammar::api::{import, of_provider, of_query, of_resource};
use crate::grammar::file::behaviour::HAND_WRITTEN;
use crate::grammar::state::stored;
use crate::mistakes::Mistakes;
use crate::model::api::Api;
use crate::model::{Definition, Kind, Provider};
use crate::node::{Entry, Node};

impl Lowering<'_> {
    /// The file's `api` entry, which gives it behaviour without hand-written Rust.
    pub(super) fn api_entry<'n>(&self, node: &'n Node) -> Option<&'n Entry> {
        node.entry(match self.kind {
            Kind::Provider => of_provider::API,
            Kind::Resource => of_resource::API,
            Kind::DataSource | Kind::ListResource => of_query::API,
            Kind::EphemeralResource | Kind::Action | Kind::Function => return None,
        })
    }

    pub(super) fn api(&mut self, node: &Node, scope: &Scope) -> Option<Api> {
        let Some(entry) = self.api_entry(node) else {
            if let Some(keys) = node.get(stored::IMPORT) {
                self.forbid(keys, [import::ID], "is for a resource that has `api`; remove it");
            }
            return None;
        };
        if entry.value.is_mistaken() {
            return None;
        }
        if self.kind == Kind::Resource {
            return Some(Api::Calls(Box::new(self.calls(node, entry, scope))));
        }
        self.forbid(node, [HAND_WRITTEN], "would replace all that `api` does here; keep one");
        if self.kind == Kind::Provider {
            return Some(Api::Connection(Box::new(self.connection(node, &entry.value, scope))));
        }
        Some(Api::Query(Box::new(self.query(entry, scope)?)))
    }
}

/// Checks that the provider's other files have what each type's `api` needs: a client, and the
/// attribute that `display_name` names.
pub fn check_across_files(provider: &Provider, mistakes: &mut Mistakes) {
    let has_client = provider.block.api.is_some() || provider.block.hand_written;
    for definition in provider.definitions.iter().filter(|own| own.api.is_some()) {
        let source = &definition.header.source;
        if !has_client {
            let message = "`api` needs a client; add `api` with a `url` to provider.yaml";
            mistakes.add_for_file(source, message);
        }
        if let Some(name) = missing_display_name(definition, provider) {
            let message = format!(
                "the resource has no `{name}` that can be shown; name an attribute that is not secret"
            );
            mistakes.add_for_file(source, message);
        }
    }
}

fn missing_display_name(list: &Definition, provider: &Provider) -> Option<&'static str> {
    let Some(Api::Query(query)) = &list.api else { return None };
    let is_listed = |own: &&Definition| {
        own.header.kind == Kind::Resource && own.header.name == list.header.name
    };
    let resource = provider.definitions.iter().find(is_listed)?;
    let can_be_shown =
        |name| resource.body.find(name).is_some_and(|own| !own.sensitive && !own.write_only);
    query.display_name.filter(|name| !can_be_shown(name))
}
