//! Foreseeing later stages from the source, which spares a failing plan for each layer of unknowns.
//!
//! It only proposes. A foreseen stage is taken if its plan creates something and changes nothing
//! that exists, and otherwise the whole is planned as usual.

use std::collections::BTreeMap;

use super::dependencies::Dependencies;
use crate::address::{Address, Addresses};
use crate::explain::gate::Gate;
use crate::plan::Plan;
use crate::source::{BlockKind, Configuration};
use crate::walk::{Arrival, Aspect, Breadth, Context, End, Scope, Walk};

/// What each block that the plan did not reach is waiting for, by its address without keys.
#[derive(Default)]
pub struct Foresight(BTreeMap<Address, Awaited>);

enum Awaited {
    /// The creation of these blocks' instances.
    Creations(Addresses),
    /// Something that only a plan can tell.
    Unclear,
}

impl Foresight {
    /// Works out what each block waits for, from a plan that failed and the targets of the stage
    /// that goes in front of it.
    pub fn of(configuration: &Configuration, plan: &Plan, targets: &Addresses) -> Self {
        let context = Context { configuration, plan: Some(plan), short_circuits: true };
        let planned: Addresses =
            plan.changes.iter().flat_map(|it| blocks_around(&it.address)).collect();
        let mut blocks = BTreeMap::new();
        for module in context.modules() {
            for gate in module.module().blocks.iter().flat_map(Gate::all_of) {
                let address = gate.address(&module);
                if planned.contains(&address) {
                    continue;
                }
                let all =
                    blocks.entry(address.block()).or_insert(Awaited::Creations(Addresses::new()));
                match (creations_behind(gate, &module, context, targets), &mut *all) {
                    (Some(more), Awaited::Creations(creations)) => creations.extend(more),
                    (None, _) | (_, Awaited::Unclear) => *all = Awaited::Unclear,
                }
            }
        }
        Self(blocks)
    }

    /// The awaited blocks that can be planned now. They are taken as created from here on.
    ///
    /// There are none if a plan of the whole would now reach an unclear block. Its causes belong in
    /// the same stage, and to go on without them would cost the user more stages.
    pub fn next_targets(&mut self, dependencies: &Dependencies) -> Addresses {
        let mut targets = Addresses::new();
        for (block, awaited) in &self.0 {
            match awaited {
                Awaited::Unclear if self.is_reached(block, dependencies) => {
                    return Addresses::new();
                }
                Awaited::Unclear => {}
                Awaited::Creations(creations) => {
                    let can_be_planned = |creation: &&Address| {
                        self.is_open(&creation.block()) && self.is_reached(creation, dependencies)
                    };
                    targets.extend(creations.iter().filter(can_be_planned).cloned());
                }
            }
        }
        for awaited in self.0.values_mut() {
            if let Awaited::Creations(creations) = awaited {
                creations.retain(|creation| !targets.contains(creation));
            }
        }
        targets
    }

    /// Whether a plan gets as far as this block, because nothing around it or upstream of it waits.
    fn is_reached(&self, address: &Address, dependencies: &Dependencies) -> bool {
        let block = address.block();
        let upstream = dependencies.upstream([address]);
        let before = upstream.iter().chain([&block]).flat_map(blocks_around);
        before.filter(|it| *it != block).all(|it| self.is_open(&it))
    }

    /// Whether a block's own `count` or `for_each` waits for nothing.
    fn is_open(&self, block: &Address) -> bool {
        match self.0.get(block) {
            Some(Awaited::Creations(creations)) => creations.is_empty(),
            Some(Awaited::Unclear) => false,
            None => true,
        }
    }
}

/// The resources, new and so far unplanned, whose computed attributes a gate surely needs. Nothing
/// if it may need something else that will still be unknown after the first stage.
fn creations_behind<'a>(
    gate: Gate<'a>,
    module: &Scope<'a>,
    context: Context<'a>,
    targets: &Addresses,
) -> Option<Addresses> {
    let plan = context.plan?;
    let mut walk = Walk::new(context, Breadth::Precise);
    walk.add(gate.start(module));
    let mut creations = Addresses::new();
    while let Some(Arrival { end, hop }) = walk.next() {
        let (name, need) = match end {
            End::Resource(name, need) => (name, need),
            End::Function(_) => return None,
            End::Input(..) | End::File(_) => continue,
        };
        let selection = hop.scope.select(&name, None);
        let changes = plan.changes_of(&selection);
        if !changes.is_empty() {
            let mut unknown = changes.iter().filter(|(_, it)| it.whole().has_unknown());
            unknown.all(|(_, change)| targets.contains(&change.address)).then_some(())?;
        } else if !walk.go_through(&name, &need, &hop) {
            let is_new_resource = hop.scope.module().block(&name)?.kind == BlockKind::Resource
                && plan.stored_of(&selection).is_empty();
            // A provider may promise that an attribute is not null.
            let is_sure =
                hop.is_exact && hop.scope.is_one_instance() && need.aspect != Aspect::Null;
            (is_new_resource && is_sure).then_some(())?;
            creations.insert(hop.scope.address(&name));
        }
    }
    Some(creations)
}

/// The block of an instance, and each module call around it.
fn blocks_around(address: &Address) -> Vec<Address> {
    (1..=address.steps().len()).map(|length| address.prefix(length).without_key()).collect()
}
