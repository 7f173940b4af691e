//! The arguments that a plan cannot go on without.

use super::problem::ProblemKind;
use crate::source::expr::{Access, Expr, Kind};
use crate::source::{Block, BlockKind};
use crate::walk::{Aspect, Hop, Need, Scope};

#[derive(Clone, Copy)]
pub struct Gate<'a> {
    pub kind: ProblemKind,
    pub block: &'a Block,
    pub argument: &'static str,
    pub value: &'a Expr,
}

impl<'a> Gate<'a> {
    pub fn all_of(block: &'a Block) -> Vec<Self> {
        let enabled = block.value("lifecycle").and_then(|it| it.field("enabled"));
        let mut values = vec![
            (ProblemKind::Count, "count", block.value("count")),
            (ProblemKind::ForEach, "for_each", block.value("for_each")),
            (ProblemKind::Enabled, "enabled", enabled),
        ];
        if block.kind == BlockKind::Import {
            values
                .extend(["id", "identity"].map(|it| (ProblemKind::ImportId, it, block.value(it))));
            values
                .extend(keys_of_target(block).map(|key| (ProblemKind::ImportId, "to", Some(key))));
        }
        let gate = |(kind, argument, value): (_, _, Option<_>)| {
            Some(Self { kind, block, argument, value: value? })
        };
        values.into_iter().filter_map(gate).collect()
    }

    pub fn start(&self, module: &Scope<'a>) -> Hop<'a> {
        let aspect = if self.kind == ProblemKind::ForEach { Aspect::Keys } else { Aspect::Value };
        Hop::start(self.value, module.in_block(self.block, None), Need::of(aspect))
    }

    /// An import goes by the resource that it is for.
    pub fn address(&self, module: &Scope) -> String {
        match self.block.value("to").filter(|_| self.block.kind == BlockKind::Import) {
            Some(target) => module.address(&names_in(target).join(".")),
            None => module.address(&self.block.name()),
        }
    }
}

/// The computed keys in an import's `to`.
fn keys_of_target(import: &Block) -> impl Iterator<Item = &Expr> {
    let parts = import.value("to").map(Expr::children).unwrap_or_default();
    parts
        .into_iter()
        .filter(|it| !matches!(it.kind, Kind::Name(_) | Kind::Text(_) | Kind::Number(_)))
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
