//! What a walk has to go by.

use super::scope::Scope;
use crate::plan::Plan;
use crate::source::Configuration;
use crate::source::expr::Key;

/// A configuration, its plan if there is one, and how the CLI that made the plan behaves.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub configuration: &'a Configuration,
    pub plan: Option<&'a Plan>,
    /// Whether the CLI knows `true || x` while it does not know `x`.
    pub short_circuits: bool,
}

impl<'a> Context<'a> {
    pub fn root(self) -> Scope<'a> {
        Scope::root(&self.configuration.root)
    }

    /// The keys of a resource's instances, if the plan has any and the scope is a single instance
    /// of its module.
    pub fn planned_keys(self, name: &str, scope: &Scope<'a>) -> Option<Vec<Key>> {
        let plan = self.plan.filter(|_| scope.is_one_instance())?;
        let instances = plan.instances_of(&scope.select(name, None));
        let keys: Vec<_> = instances.iter().filter_map(|(keys, _)| keys.last().cloned()).collect();
        (!keys.is_empty()).then_some(keys)
    }
}
