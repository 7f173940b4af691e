//! What a stage would destroy while objects outside it still depend on it.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::obstacle::{Obstacle, Prospect};
use super::{Addresses, block_of};
use crate::plan::{Change, Plan, address};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Danger {
    pub destroyed: String,
    pub dependents: Addresses,
}

/// The stage's state has the dependencies of the last apply, and the whole plan's has today's.
pub fn dangers(stage: &Plan, whole: Option<&Plan>, obstacles: &[Obstacle]) -> Vec<Danger> {
    let mut destroyed_by_block = HashMap::<String, Vec<&Change>>::new();
    for change in stage.changes.iter().filter(|change| change.deletes()) {
        // After a move, its dependents still have its old name.
        for address in [&change.address].into_iter().chain(&change.previous_address) {
            destroyed_by_block.entry(block_of(address)).or_default().push(change);
        }
    }
    let inside: HashSet<_> = stage.changes.iter().map(|change| &change.address).collect();
    let stored = stage.stored.iter().chain(whole.iter().flat_map(|plan| &plan.stored));
    let mut dependents = BTreeMap::<&String, Addresses>::new();
    for object in stored.filter(|it| it.is_managed() && !inside.contains(&it.address)) {
        let mut used: Vec<&Change> = Vec::new();
        used.extend(object.depends_on.iter().filter_map(|it| destroyed_by_block.get(it)).flatten());
        // `state mv` and `import` leave no dependencies in the state.
        if object.depends_on.is_empty() {
            let destroyed = destroyed_by_block.values().flatten().copied();
            used.extend(destroyed.filter(|it| decides_keys_of(it, &object.address, obstacles)));
        }
        for change in used {
            if !are_in_sibling_modules(&change.address, &object.address) {
                dependents.entry(&change.address).or_default().insert(object.address.clone());
            }
        }
    }
    let danger =
        |(address, dependents): (&String, _)| Danger { destroyed: address.clone(), dependents };
    dependents.into_iter().map(danger).collect()
}

/// Not if it is tainted, as after a failed stage: then nothing was built on it.
fn decides_keys_of(change: &Change, object: &str, obstacles: &[Obstacle]) -> bool {
    let holds_up = |obstacle: &Obstacle| {
        matches!(&obstacle.prospect, Prospect::After(causes) if causes.contains(&change.address))
            && (block_of(object) + ".").starts_with(&(block_of(&obstacle.address) + "."))
    };
    !change.has_reason("replace_because_tainted") && obstacles.iter().any(holds_up)
}

/// State records a dependency without keys, but one instance of a module does not use another.
fn are_in_sibling_modules(one: &str, other: &str) -> bool {
    let (Some(one), Some(other)) = (address::words(one), address::words(other)) else {
        return false;
    };
    let pairs = one.chunks_exact(2).zip(other.chunks_exact(2));
    pairs
        .take_while(|(a, b)| &*a[0].name == "module" && a[0] == b[0] && a[1].name == b[1].name)
        .any(|(a, b)| a[1].key != b[1].key)
}
