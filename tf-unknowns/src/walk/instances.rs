//! Which instances a module call or a resource has, by the source and the plan.

use super::context::Context;
use super::scope::Scope;
use super::written::Written;
use crate::address::Address;
use crate::source::expr::Key;
use crate::source::{Block, BlockKind};

/// The largest `count` of a module whose instances are walked one by one. More are walked as one,
/// unless the plan lists them.
const MAX_COUNT: f64 = 10_000.0;

impl<'a> Context<'a> {
    /// A resource's block, and the scope of its arguments in this instance. If the source lacks the
    /// block, the scope is that of the last module on the way to it.
    pub fn block_at(self, resource: &Address) -> (Option<&'a Block>, Scope<'a>) {
        let mut scope = self.root();
        for step in resource.steps() {
            let Some(block) = scope.module().block(&step.name) else { break };
            let key = step.key.as_ref().map(|key| key.text().into());
            if block.kind != BlockKind::Module {
                return (Some(block), scope.in_block(block, key));
            }
            let Some(inside) = scope.in_call(block, key) else { break };
            scope = inside;
        }
        (None, scope)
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

    /// The scope of each instance of a call. If their keys cannot be told, one stands for them all.
    pub fn instances_of_call(self, call: &'a Block, scope: &Scope<'a>) -> Vec<Scope<'a>> {
        let Some(all) = scope.in_call(call, None) else { return Vec::new() };
        match self.keys_of_call(call, scope, &all) {
            Some(keys) => keys.into_iter().filter_map(|it| scope.in_call(call, Some(it))).collect(),
            None => vec![all],
        }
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
