//! What, in one module, would notice that a map has other keys.
//!
//! A *carrier* is a reference that has those keys: a variable or local that holds the map, or a
//! block whose `for_each` it is.

use crate::source::expr::{Access, Expr, Kind, Loop, LoopNames};
use crate::source::{Block, Module, Span};

pub struct Readers<'a> {
    /// The blocks whose instances have the keys.
    pub blocks: Vec<&'a Block>,
    /// Each `each.key` of those blocks that does more than pick an instance with the same key.
    pub each_keys: Vec<(&'a Block, &'a Expr)>,
    pub others: Vec<Span>,
}

struct Carriers(Vec<String>);

impl<'a> Readers<'a> {
    /// Finds what reads these carriers in a module. `gate` is the block with the problem, if it is
    /// in this module.
    pub fn of(module: &'a Module, carriers: Vec<String>, gate: Option<&'a Block>) -> Self {
        let (mut carriers, mut blocks) = (Carriers(carriers), Vec::from_iter(gate));
        while let Some(block) = module.blocks.iter().find(|block| {
            !blocks.iter().any(|known| std::ptr::eq(*known, *block))
                && block.value("for_each").is_some_and(|it| carriers.give_keys_to(it))
        }) {
            carriers.0.push(block.name());
            blocks.push(block);
        }
        let each_keys = blocks.iter().flat_map(|block| carriers.each_keys(block)).collect();
        let is_rekeyed = |expr: &Expr| blocks.iter().any(|block| block.span.contains(expr.span));
        let others = module.expressions().filter(|it| carriers.are_read_by(it, is_rekeyed(it)));
        let others = others.map(|expr| expr.span).collect();
        Self { blocks, each_keys, others }
    }
}

impl Carriers {
    /// If the expression starts with a carrier, the accesses after that.
    fn accesses_after<'e>(&self, expr: &'e Expr) -> Option<&'e [Access]> {
        let Kind::Traversal(_, accesses) = &expr.kind else { return None };
        let words = expr.reference();
        let length = (2..=words.len()).find(|&it| self.0.contains(&words[..it].join(".")))?;
        Some(&accesses[length - 1..])
    }

    fn include(&self, expr: &Expr) -> bool {
        self.accesses_after(expr).is_some_and(<[_]>::is_empty)
    }

    fn give_keys_to(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Conditional(it) => {
                self.give_keys_to(&it.then) || self.give_keys_to(&it.otherwise)
            }
            Kind::Loop(it) => keeps_keys(it) && self.give_keys_to(&it.collection),
            _ => self.include(expr),
        }
    }

    /// The key with which the expression picks from a carrier.
    fn index_in<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        match self.accesses_after(expr)?.first()? {
            Access::Index(key) => Some(key),
            Access::Splat => None,
        }
    }

    fn each_keys<'a>(&self, block: &'a Block) -> Vec<(&'a Block, &'a Expr)> {
        let inside = || block.arguments.iter().flat_map(|it| it.value.descendants());
        let picks: Vec<_> = inside().filter_map(|it| self.index_in(it)).map(|it| it.id).collect();
        let keys = inside().filter(|it| is_each_key(it) && !picks.contains(&it.id));
        keys.map(|key| (block, key)).collect()
    }

    /// Whether the expression itself reads the keys of a carrier. `is_rekeyed` says that it is in a
    /// block whose `each.key` changes too.
    fn are_read_by(&self, expr: &Expr, is_rekeyed: bool) -> bool {
        match &expr.kind {
            Kind::Traversal(..) => {
                self.index_in(expr).is_some_and(|key| !(is_rekeyed && is_each_key(key)))
            }
            Kind::Call(call) => {
                call.name != "length"
                    && call.name != "values"
                    && call.name != "tomap"
                    && call.arguments.iter().any(|it| self.include(it))
            }
            Kind::Loop(it) => self.include(&it.collection) && reads_its_key(it),
            _ => false,
        }
    }
}

/// Whether a loop keeps the keys of its collection, as `{ for key, it in map : key => ... }` does.
pub fn keeps_keys(it: &Loop) -> bool {
    match (&it.key, &it.names) {
        (
            Some(Expr { kind: Kind::Name(used), .. }),
            LoopNames::Variables { key: Some(key), .. },
        ) => used == key,
        _ => false,
    }
}

/// Whether a loop reads its key. Handing the key on as the key of the result does not count.
fn reads_its_key(it: &Loop) -> bool {
    let is_key = |expr: &Expr| match &it.names {
        LoopNames::Variables { key, .. } => {
            key.as_deref().is_some_and(|key| expr.reference() == [key])
        }
        LoopNames::Iterator(name) => expr.reference() == [&**name, "key"],
    };
    let key = it.key.iter().filter(|_| !keeps_keys(it));
    key.chain([&it.value]).chain(&it.filter).flat_map(Expr::descendants).any(is_key)
}

fn is_each_key(expr: &Expr) -> bool {
    expr.reference() == ["each", "key"]
}
