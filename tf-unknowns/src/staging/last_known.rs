//! Whether a `last_known` module needs another apply. Its memory says so in `pending`.

use crate::address::Addresses;
use crate::plan::{Change, Plan, Stored};

/// The memories that this plan does not know to be caught up after it.
pub fn memories(plan: &Plan) -> Addresses {
    let may_be_behind = |change: &&Change| {
        let pending = change.whole().child("pending");
        change.type_name == "value_sensitive_memory"
            && (pending.is_unknown() || *pending.after == true)
    };
    plan.changes.iter().filter(may_be_behind).map(|change| change.address.clone()).collect()
}

pub fn is_behind(memories: &Addresses, state: &[Stored]) -> bool {
    state.iter().any(|it| memories.contains(&it.address) && it.values["pending"] == true)
}
