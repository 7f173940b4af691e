//! The `lifecycle` settings that bear on a stage. A plan does not show them, so the source does.

use std::collections::HashSet;

use super::Addresses;
use crate::plan::{Action, Change, InstanceKeys, Plan, Selection, locate};
use crate::source::expr::{Access, Expr, Key, Kind};
use crate::source::{Module, Tree};

pub fn ignores_changes(root: &Tree, address: &str) -> bool {
    Resource::find(root, address).is_some_and(|it| it.setting("ignore_changes").is_some())
}

/// The instances outside a stage whose `replace_triggered_by` names a change inside it. Once that
/// change is applied, no plan would replace them.
pub fn triggered_outside(root: &Tree, stage: &Plan) -> Addresses {
    let inside: HashSet<_> = stage.changes.iter().map(|change| &change.address).collect();
    let outside = stage.stored.iter().filter(|it| it.is_managed() && !inside.contains(&it.address));
    let is_triggered = |address: &&String| {
        Resource::find(root, address).is_some_and(|resource| {
            let triggers = resource.setting("replace_triggered_by").map_or(&[][..], Expr::items);
            triggers.iter().any(|trigger| resource.is_set_off(trigger, stage) == Some(true))
        })
    };
    outside.map(|object| &object.address).filter(is_triggered).cloned().collect()
}

/// An instance, and where it is in the source.
struct Resource<'a> {
    module: &'a Module,
    /// The module calls in front of its name, without keys.
    prefix: String,
    name: String,
    keys: InstanceKeys,
}

impl<'a> Resource<'a> {
    fn find(mut tree: &'a Tree, address: &str) -> Option<Self> {
        let (block, keys) = locate(address)?;
        let mut name = block.as_str();
        while let Some(call) = name.strip_prefix("module.") {
            let (call, rest) = call.split_once('.')?;
            (tree, name) = (tree.children.get(call)?, rest);
        }
        let prefix = block.strip_suffix(name)?.to_owned();
        Some(Self { module: &tree.module, prefix, name: name.to_owned(), keys })
    }

    fn setting(&self, name: &str) -> Option<&'a Expr> {
        self.module.block(&self.name)?.value("lifecycle")?.field(name)
    }

    /// Nothing if the trigger has a key that only the CLI can work out.
    fn is_set_off(&self, trigger: &Expr, stage: &Plan) -> Option<bool> {
        let Kind::Traversal(kind, accesses) = &trigger.kind else { return None };
        let words: Vec<_> = accesses.iter().map(|it| self.key(it)).collect::<Option<_>>()?;
        let (name, rest) = words.split_first()?;
        let name = format!("{}.{name}", kind.as_word()?);
        let (key, attribute) = match (self.module.block(&name)?.repetition(), rest) {
            (Some(_), [key, attribute @ ..]) => (Some(key.clone()), attribute),
            _ => (None, rest),
        };
        let module_keys = self.keys.split_last()?.1.iter().cloned().map(Some);
        let keys = module_keys.chain([key]).collect();
        let sets_off = |change: &Change| {
            let part = change.at(attribute);
            matches!(change.action(), Action::Update | Action::Replace)
                && (attribute.is_empty() || part.has_unknown() || part.surely_changes())
        };
        let changes =
            stage.changes_of(&Selection { block: format!("{}{name}", self.prefix), keys });
        Some(changes.into_iter().any(|(_, change)| sets_off(change)))
    }

    fn key(&self, access: &Access) -> Option<Key> {
        let Access::Index(key) = access else { return None };
        match (&key.kind, &key.reference()[..]) {
            (Kind::Text(word), _) => Some(word.clone()),
            (Kind::Number(index), _) => Some(index.to_string().into()),
            (_, ["each", "key"] | ["count", "index"]) => self.keys.last().cloned(),
            _ => None,
        }
    }
}
