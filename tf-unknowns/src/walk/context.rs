//! What a walk has to go by, and which instances that shows.

use super::lookup;
use super::scope::Scope;
use super::written::Written;
use crate::plan::Plan;
use crate::source::expr::{Expr, Key};
use crate::source::{Block, BlockKind, Configuration};

/// More instances of a module than this are walked as one, unless the plan lists them.
const MAX_COUNT: f64 = 10_000.0;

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

    pub fn written(self, expr: &'a Expr, scope: &Scope<'a>) -> Option<Written> {
        lookup::written(self, expr, scope)
    }

    /// Every instance of every module, each before those that it calls.
    pub fn modules(self) -> Vec<Scope<'a>> {
        let (mut found, mut waiting) = (Vec::new(), vec![self.root()]);
        while let Some(scope) = waiting.pop() {
            let calls = scope.module().blocks_of(BlockKind::Module);
            let inner: Vec<_> =
                calls.flat_map(|call| self.instances_of_call(call, &scope)).collect();
            waiting.extend(inner.into_iter().rev());
            found.push(scope);
        }
        found
    }

    /// If their keys cannot be told, one scope stands for them all.
    pub fn instances_of_call(self, call: &'a Block, scope: &Scope<'a>) -> Vec<Scope<'a>> {
        let Some(all) = scope.in_call(call, None) else { return Vec::new() };
        match self.keys_of_call(call, scope, &all) {
            Some(keys) => keys.into_iter().filter_map(|it| scope.in_call(call, Some(it))).collect(),
            None => vec![all],
        }
    }

    /// The keys of a resource's instances, if the plan has any and the module's instance is one.
    pub fn planned_keys(self, name: &str, scope: &Scope<'a>) -> Option<Vec<Key>> {
        let plan = self.plan.filter(|_| scope.is_one_instance())?;
        let instances = plan.instances_of(&scope.select(name, None));
        let keys: Vec<_> = instances.iter().filter_map(|(keys, _)| keys.last().cloned()).collect();
        (!keys.is_empty()).then_some(keys)
    }

    fn keys_of_call(
        self,
        call: &'a Block,
        outside: &Scope<'a>,
        all: &Scope<'a>,
    ) -> Option<Vec<Key>> {
        let repetition = call.repetition()?;
        let plan = self.plan?;
        match self.written(&repetition.value, outside.top()) {
            Some(Written::Number(count)) if count <= MAX_COUNT => {
                return Written::List(count as usize).keys();
            }
            Some(written @ (Written::Map(_) | Written::Set(_))) => return written.keys(),
            _ => {}
        }
        // A resource that is not repeated is in each instance of its module.
        let resources = all.module().blocks_of(BlockKind::Resource);
        resources.filter(|block| block.repetition().is_none()).find_map(|block| {
            let instances = plan.instances_of(&all.select(&block.name(), None));
            let mut keys: Vec<_> =
                instances.iter().map(|(it, _)| it[it.len() - 2].clone()).collect();
            keys.sort_unstable();
            keys.dedup();
            (!keys.is_empty()).then_some(keys)
        })
    }
}
