//! From causes to targets.

use super::{Addresses, block_of, blocks_of};
use crate::plan::Plan;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    pub causes: Addresses,
    /// Both addresses of each pending move. The CLI makes no targeted plan without them.
    pub moved: Addresses,
    /// What an earlier attempt showed to be needed too.
    pub added: Addresses,
    pub wants_siblings: bool,
}

impl Scope {
    pub fn of(causes: Addresses) -> Self {
        Self { causes, ..Self::default() }
    }

    /// A target that names one instance hides its siblings, the other instances of its block, from
    /// the whole plan. Another target would then be built on a part of a collection.
    pub fn targets(&self, whole: Option<&Plan>) -> Addresses {
        let mut targets = &(&self.causes | &self.moved) | &self.added;
        if self.wants_siblings || blocks_of(&targets).len() > 1 {
            targets.extend(whole.map(|whole| instances_like(&targets, whole)).unwrap_or_default());
        }
        targets
    }

    pub fn with(&self, more: &Addresses) -> Self {
        Self { added: &self.added | more, ..self.clone() }
    }

    /// The causes of one block, which need no siblings.
    pub fn first_block(&self) -> Self {
        let first = self.causes.first().map(|address| block_of(address));
        let is_in_it = |address: &&String| Some(block_of(address)) == first;
        Self::of(self.causes.iter().filter(is_in_it).cloned().collect())
    }
}

/// All that a plan has of the blocks of these instances.
pub fn instances_like(instances: &Addresses, plan: &Plan) -> Addresses {
    let blocks = blocks_of(instances);
    let all = plan.changes.iter().map(|change| &change.address);
    all.filter(|address| blocks.contains(&block_of(address))).cloned().collect()
}
