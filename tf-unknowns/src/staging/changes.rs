//! Sets of instances in a plan.

use crate::address::{Address, Addresses};
use crate::plan::{Action, Plan};

pub fn with_action(plan: &Plan, actions: &[Action]) -> Addresses {
    let changes = plan.changes.iter().filter(|change| actions.contains(&change.action()));
    changes.map(|change| change.address.clone()).collect()
}

/// The other instances of these instances' blocks, but those that only go away.
///
/// A target that names one instance hides them from the whole plan, so that another target would be
/// built on a part of a collection.
pub fn siblings(instances: &Addresses, plan: &Plan) -> Addresses {
    let blocks = blocks_of(instances);
    let staying = plan.changes.iter().filter(|change| change.action() != Action::Destroy);
    let addresses = staying.map(|change| &change.address);
    addresses.filter(|address| blocks.contains(&address.block())).cloned().collect()
}

pub fn blocks_of<'a>(addresses: impl IntoIterator<Item = &'a Address>) -> Addresses {
    addresses.into_iter().map(Address::block).collect()
}
