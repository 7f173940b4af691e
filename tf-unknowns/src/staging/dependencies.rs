//! Which block refers to which, by the source. Blocks go by their addresses without keys.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::address::{Address, Addresses};
use crate::plan::Stored;
use crate::source::expr::Expr;
use crate::source::{Block, BlockKind, Configuration};
use crate::walk::{Arrival, Breadth, Context, End, Hop, Need, Scope, Walk};

pub struct Dependencies<'a> {
    configuration: Option<&'a Configuration>,
    /// What each block refers to directly. It is filled on demand, since most plans need none.
    direct: RefCell<HashMap<Address, Addresses>>,
}

impl<'a> Dependencies<'a> {
    pub fn of(configuration: &'a Configuration) -> Self {
        Self { configuration: Some(configuration), direct: RefCell::default() }
    }

    #[cfg(test)]
    pub fn from_table(direct: HashMap<Address, Addresses>) -> Self {
        Self { configuration: None, direct: RefCell::new(direct) }
    }

    /// The resources and data sources that a block reaches through locals and modules alone.
    pub fn direct(&self, address: &Address) -> Addresses {
        let block = address.block();
        let walked = || self.configuration.and_then(|it| walk_from(&block, it)).unwrap_or_default();
        self.direct.borrow_mut().entry(block.clone()).or_insert_with(walked).clone()
    }

    /// All that the CLI plans before these.
    pub fn upstream<'t>(&self, addresses: impl IntoIterator<Item = &'t Address>) -> Addresses {
        self.reach(addresses, |_| true)
    }

    /// The resources whose values a block takes, directly or through data sources.
    pub fn used_by(&self, address: &Address) -> Addresses {
        self.reach([address], |block| !block.is_managed())
    }

    /// What an object depended on when it was applied, and what it depends on now. The latter is
    /// needed since state has no record for an object that was imported or moved by hand.
    pub fn of_stored(&self, object: &Stored) -> Addresses {
        let mut blocks = self.upstream([&object.address]);
        blocks.extend(object.depends_on.iter().cloned());
        blocks
    }

    fn reach<'t>(
        &self,
        starts: impl IntoIterator<Item = &'t Address>,
        goes_through: fn(&Address) -> bool,
    ) -> Addresses {
        let mut found = Addresses::new();
        let mut waiting: Vec<_> = starts.into_iter().map(Address::block).collect();
        while let Some(block) = waiting.pop() {
            for next in self.direct(&block) {
                if found.insert(next.clone()) && goes_through(&next) {
                    waiting.push(next);
                }
            }
        }
        found
    }
}

fn walk_from(address: &Address, configuration: &Configuration) -> Option<Addresses> {
    let context = Context { configuration, plan: None, short_circuits: false };
    let mut walk = Walk::new(context, Breadth::Wide);
    let (mut scope, mut found) = (context.root(), Addresses::new());
    for step in address.steps() {
        let block = scope.module().block(&step.name)?;
        let is_call = block.kind == BlockKind::Module;
        // A call's inputs count only where its module reads them.
        let counts = |name: &str| !is_call || ["count", "for_each", "depends_on"].contains(&name);
        for argument in block.arguments.iter().filter(|it| counts(&it.name)) {
            for part in argument.value.descendants() {
                walk.add(Hop::start(part, scope.in_block(block, None), Need::VALUE));
            }
        }
        for target in block.value("depends_on").map_or(&[][..], Expr::items) {
            if let ["module", name, ..] = target.reference()[..] {
                let call = scope.module().block(&format!("module.{name}"));
                found.extend(call.into_iter().flat_map(|call| resources_in(call, &scope)));
            }
        }
        if is_call {
            scope = scope.in_call(block, None)?;
        }
    }
    for Arrival { end, hop } in walk {
        if let End::Resource(name, _) = end {
            found.insert(hop.scope.address(&name).block());
        }
    }
    Some(found)
}

fn resources_in<'a>(call: &'a Block, outside: &Scope<'a>) -> Vec<Address> {
    let Some(inside) = outside.in_call(call, None) else { return Vec::new() };
    let of_block = |block: &'a Block| match block.kind {
        BlockKind::Module => resources_in(block, &inside),
        BlockKind::Resource | BlockKind::Data => vec![inside.address(&block.name()).block()],
        _ => Vec::new(),
    };
    inside.module().blocks.iter().flat_map(of_block).collect()
}
