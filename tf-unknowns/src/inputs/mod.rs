//! Which inputs of a module must be known at plan. It needs no plan, only the source.

mod demand;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
pub use demand::{Demand, Portion};
use serde::{Deserialize, Serialize};

use crate::explain::gate::Gate;
use crate::source::{Configuration, Gap};
use crate::terraform::Product;
use crate::walk::{Arrival, Breadth, Context, End, Hop, Walk, as_declared};

pub struct Inputs {
    /// The inputs of which something is demanded, ordered by name.
    pub inputs: Vec<Input>,
    pub gaps: Vec<Gap>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub needs: Vec<Demand>,
}

/// The inputs of the module in this folder that must be known at plan. With `.tofu` files, an
/// input counts if either CLI needs it.
pub fn inputs(folder: &Path) -> Result<Inputs> {
    let mut readings = vec![Configuration::load(folder, Product::OpenTofu)?];
    ensure!(readings[0].files.iter().next().is_some(), "{} has no .tf file", folder.display());
    if readings[0].has_tofu_files() {
        readings.push(Configuration::load(folder, Product::Terraform)?);
    }
    let (mut by_name, mut gaps) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for configuration in readings {
        for (name, demand) in demands(&configuration) {
            by_name.entry(name).or_default().push(demand);
        }
        let new_gaps: Vec<_> =
            configuration.gaps.into_iter().filter(|gap| !gaps.contains(gap)).collect();
        gaps.extend(new_gaps);
    }
    let input = |(name, demands)| Input { name, needs: demand::strongest(demands) };
    Ok(Inputs { inputs: by_name.into_iter().map(input).collect(), gaps })
}

/// What `now` demands and `saved` did not.
pub fn added_since(saved: &[Input], now: &[Input]) -> Vec<Input> {
    let added = now.iter().map(|input| {
        let before: Vec<_> =
            saved.iter().filter(|it| it.name == input.name).flat_map(|it| &it.needs).collect();
        let needs = input.needs.iter().filter(|need| !before.iter().any(|old| old.covers(need)));
        Input { name: input.name.clone(), needs: needs.cloned().collect() }
    });
    added.filter(|input| !input.needs.is_empty()).collect()
}

/// Each demand with the name of its input. All gates share one walk, which saves time.
fn demands(configuration: &Configuration) -> Vec<(String, Demand)> {
    // The oldest CLIs need both sides of `&&`, and a module cannot choose its callers' CLI.
    let context = Context { configuration, plan: None, short_circuits: false };
    let mut walk = Walk::new(context, Breadth::Precise);
    let mut demands = Vec::new();
    for module in context.modules() {
        for gate in module.module().blocks.iter().flat_map(Gate::all_of) {
            walk.add(gate.start(&module));
            while let Some(Arrival { end, hop }) = walk.next() {
                match end {
                    End::Resource(name, need) => _ = walk.go_through(&name, &need, &hop),
                    End::Input(name, need) => {
                        let declared = configuration.root.module.type_of_variable(&name);
                        let found = as_declared(declared, &need).into_iter();
                        let found = found.filter_map(|it| {
                            Demand::new(&it, declared, demander(gate, &module, &hop, context))
                        });
                        demands.extend(found.map(|demand| (name.to_string(), demand)));
                    }
                    End::Function(_) | End::File(_) => {}
                }
            }
        }
    }
    demands
}

fn demander(
    gate: Gate,
    module: &crate::walk::Scope,
    hop: &Hop,
    context: Context,
) -> demand::Demander {
    let files = &context.configuration.files;
    demand::Demander {
        address: gate.address(module).to_string(),
        argument: gate.argument.to_owned(),
        place: files.place(gate.value.span),
        reference: files.place(hop.expr.span),
    }
}
