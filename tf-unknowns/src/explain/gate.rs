//! The arguments that a plan cannot go on without.

use super::finding::Finding;
use super::item::Item;
use super::problem::{Problem, ProblemKind};
use crate::address::Address;
use crate::source::expr::{Access, Expr, Kind};
use crate::source::{Block, BlockKind, Files};
use crate::walk::{Aspect, Hop, Need, Scope};

/// An expression that has to be known at plan, such as a block's `count`.
#[derive(Clone, Copy)]
pub struct Gate<'a> {
    pub kind: ProblemKind,
    pub block: &'a Block,
    pub argument: &'static str,
    pub value: &'a Expr,
}

impl<'a> Gate<'a> {
    pub fn all_of(block: &'a Block) -> Vec<Self> {
        let mut gates = Vec::new();
        let mut add = |kind, argument, values: &mut dyn Iterator<Item = &'a Expr>| {
            gates.extend(values.map(|value| Self { kind, block, argument, value }));
        };
        let argument = |name| block.value(name).into_iter();
        let lifecycle = |name| argument("lifecycle").filter_map(move |it| it.field(name));
        add(ProblemKind::Count, "count", &mut argument("count"));
        add(ProblemKind::ForEach, "for_each", &mut argument("for_each"));
        add(ProblemKind::Enabled, "enabled", &mut lifecycle("enabled"));
        add(ProblemKind::PreventDestroy, "prevent_destroy", &mut lifecycle("prevent_destroy"));
        let triggers = lifecycle("action_trigger").flat_map(Expr::items);
        let mut conditions = triggers.filter_map(|trigger| trigger.field("condition"));
        add(ProblemKind::ActionCondition, "condition", &mut conditions);
        match block.kind {
            BlockKind::Import => {
                add(ProblemKind::ImportId, "id", &mut argument("id"));
                add(ProblemKind::ImportId, "identity", &mut argument("identity"));
                add(ProblemKind::ImportId, "to", &mut argument("to").flat_map(computed_keys));
            }
            BlockKind::Module => {
                let mut keys =
                    argument("providers").flat_map(Expr::children).flat_map(computed_keys);
                add(ProblemKind::ProviderKey, "providers", &mut keys);
            }
            _ => {
                let mut keys = argument("provider").flat_map(computed_keys);
                add(ProblemKind::ProviderKey, "provider", &mut keys);
            }
        }
        gates
    }

    /// Whether it decides which instances the block has. The CLI tries any other gate once for
    /// each instance.
    pub fn makes_instances(&self) -> bool {
        matches!(self.kind, ProblemKind::Count | ProblemKind::ForEach | ProblemKind::Enabled)
    }

    pub fn start(&self, module: &Scope<'a>) -> Hop<'a> {
        let aspect = if self.kind == ProblemKind::ForEach { Aspect::Keys } else { Aspect::Value };
        Hop::start(self.value, module.in_block(self.block, None), Need::of(aspect))
    }

    /// The address of its block, or for an import, of the resource that it is for.
    pub fn address(&self, module: &Scope) -> Address {
        let target = self.block.value("to").filter(|_| self.block.kind == BlockKind::Import);
        let target = target.and_then(|target| names_in(target).join(".").parse::<Address>().ok());
        match target {
            Some(target) => (target.steps().iter())
                .fold(module.module_address(), |outer, step| outer.join(&step.name, None)),
            None => module.address(&self.block.name()),
        }
    }

    /// The problem that this gate causes in one instance of its module.
    pub fn problem(
        &self,
        module: &Scope<'a>,
        findings: Vec<Finding<'a>>,
        files: &Files,
    ) -> Problem<'a> {
        Problem {
            arguments: vec![self.argument.to_owned()],
            subject: Some((self.block, module.clone())),
            findings,
            ..Problem::at(self.kind, Item::Object(self.address(module)), self.value.span, files)
        }
    }
}

/// The keys in the address of a resource or a provider that are not spelled out.
fn computed_keys(address: &Expr) -> impl Iterator<Item = &Expr> {
    let is_computed =
        |it: &&Expr| !matches!(it.kind, Kind::Name(_) | Kind::Text(_) | Kind::Number(_));
    address.children().into_iter().filter(is_computed)
}

/// The words of an address without its keys. Only a key has a span of its own.
fn names_in(address: &Expr) -> Vec<&str> {
    let Kind::Traversal(base, accesses) = &address.kind else { return address.reference() };
    let names = accesses.iter().filter_map(|access| match access {
        Access::Index(word) if word.span == address.span => word.as_word().map(|word| &**word),
        Access::Index(_) | Access::Splat => None,
    });
    base.reference().into_iter().chain(names).collect()
}
