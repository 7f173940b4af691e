//! Applying once in a run what would change in every plan, such as a build with `timestamp()`.
//!
//! The later stages are planned in a mirror in which its block ignores those changes.

use std::collections::{BTreeMap, BTreeSet};

use crate::address::Addresses;
use crate::plan::{Action, Change, Plan};
use crate::source::expr::Expr;
use crate::source::{Block, Span};
use crate::trial::Trial;

/// The instances to leave alone, and how.
#[derive(Default)]
pub struct Holds<'a> {
    pub instances: Addresses,
    /// Whether one of them would be replaced, and not just updated.
    pub spares_replacement: bool,
    /// The arguments to ignore, by the header of their block.
    blocks: BTreeMap<Span, (&'a Block, BTreeSet<String>)>,
}

impl<'a> Holds<'a> {
    /// Adds what the plan changes again among the settled instances. False if there is nothing new.
    pub fn add(&mut self, plan: &Plan, settled: &Addresses, source: &Trial<'a>) -> bool {
        let again = plan.changes.iter().filter(|change| settled.contains(&change.address));
        let again: Vec<_> = again.filter(|it| it.deposed.is_none()).collect();
        let replaces = again.iter().any(|change| change.action() == Action::Replace);
        let mut has_new = false;
        for change in again {
            let Some(block) = source.block(&change.address) else { continue };
            let arguments = recurring_arguments(change, block, replaces);
            if !arguments.is_empty() {
                self.instances.insert(change.address.clone());
                let (_, ignored) =
                    self.blocks.entry(block.header).or_insert((block, BTreeSet::new()));
                has_new |= !arguments.is_subset(ignored);
                ignored.extend(arguments);
            }
        }
        self.spares_replacement |= replaces;
        has_new
    }

    pub fn apply_to(&self, trial: &mut Trial) {
        let files = &trial.configuration.files;
        for (block, arguments) in self.blocks.values() {
            // An override replaces the block's own list.
            let own = block.value("lifecycle").and_then(|it| it.field("ignore_changes"));
            let own = own.map_or(&[][..], Expr::items).iter().map(|item| files.text(item.span));
            let all: Vec<_> = own.chain(arguments.iter().map(String::as_str)).collect();
            trial.override_block(
                block,
                &format!("lifecycle {{\nignore_changes = [{}]\n}}", all.join(", ")),
            );
        }
    }

    /// The other instances of the held blocks, which `ignore_changes` would hold as well.
    pub fn bystanders<'p>(&self, plan: &'p Plan, source: &Trial) -> Vec<&'p Change> {
        let is_bystander = |change: &&Change| {
            let block = source.block(&change.address);
            !self.instances.contains(&change.address)
                && block.is_some_and(|block| self.blocks.contains_key(&block.header))
        };
        plan.changes.iter().filter(is_bystander).collect()
    }
}

/// The arguments through which a settled instance changes again. A second update with known values
/// may be real, so it counts only where it could set off a replacement. The `value` provider's
/// resources are updated in every plan by design.
fn recurring_arguments(change: &Change, block: &Block, replaces: bool) -> BTreeSet<String> {
    let is_held = match change.action() {
        Action::Replace => true,
        Action::Update => !change.type_name.starts_with("value_"),
        Action::Nothing | Action::Create | Action::Read | Action::Destroy => false,
    };
    let recurs = |name: &&str| {
        let part = change.whole().child(name);
        is_held && (part.has_unknown() || (replaces && part.surely_changes()))
    };
    let configured = block.settings().map(|setting| &*setting.name).filter(recurs);
    let forcing = change.replace_paths().into_iter().filter_map(|path| path.first().cloned());
    configured.map(str::to_owned).chain(forcing.map(|name| name.to_string())).collect()
}
