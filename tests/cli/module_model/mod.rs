//! Random values through random runs of the three modules, against a short model of their docs.
//!
//! One configuration holds many instances, so a few CLI commands cover many histories. Set
//! `MODEL_SEED` and `MODEL_RUNS` for another or a longer test.

mod model;
mod sample;

use std::env;

use acceptance::{Needs, Project};
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use testbed::sandbox::Sandbox;

use self::model::Instance;
use self::sample::SECRET;

crate::scenarios![the_modules_do_what_their_docs_say @ Needs::version(1, 8)];

const INSTANCES: usize = 24;

/// The `value_stash` makes the CLI compare every result between plan and apply, and print it.
const CONFIG: &str = r#"
resource "value_promise" "gate" { value = [0, local.run] }
locals { unknown_zero = value_promise.gate.result[0] }

module "is_known" {
  source = "../../modules/is_known"
  count  = length(local.values)
  value  = local.values[count.index]
}
module "last_known" {
  source    = "../../modules/last_known"
  count     = length(local.values)
  value     = local.values[count.index]
  initial   = []
  per_entry = count.index % 2 == 1
}
module "stable_keys" {
  source = "../../modules/stable_keys"
  count  = length(local.values)
  value  = local.lists[count.index]
}
resource "value_stash" "results" {
  count = length(local.values)
  value = {
    is_fully_known = module.is_known[count.index].fully
    unknown_paths  = module.is_known[count.index].unknown_paths
    last_known     = module.last_known[count.index].result
    pending        = module.last_known[count.index].pending
    stable_keys    = module.stable_keys[count.index].result
  }
}
output "results" {
  value     = [for results in value_stash.results : results.value]
  sensitive = true
}
"#;

fn the_modules_do_what_their_docs_say(sandbox: &Sandbox) -> Result<()> {
    let mut rng = Rng::with_seed(setting("MODEL_SEED", 1)?);
    let mut instances: Vec<Instance> =
        (0..INSTANCES).map(|index| Instance::new(index % 2 == 1)).collect();
    let project = Project::with(sandbox, CONFIG)?;

    for run in 0..setting("MODEL_RUNS", 5)? {
        for instance in &mut instances {
            instance.change(&mut rng);
        }
        project.write("locals.tf", &locals(run, &instances))?;

        let mut printed = project.run(&["plan", "-no-color", "-out=tfplan"])?;
        printed += &project.run(&["apply", "-no-color", "tfplan"])?;
        ensure!(!printed.contains(SECRET), "run {run} printed a secret:\n{printed}");

        let outputs = project.outputs()?;
        for (index, instance) in instances.iter_mut().enumerate() {
            instance
                .check(&outputs["results"][index])
                .with_context(|| format!("run {run}, instance {index}"))?;
        }
    }
    Ok(())
}

fn locals(run: u64, instances: &[Instance]) -> String {
    let values: Vec<String> = instances.iter().map(Instance::value_expression).collect();
    let lists: Vec<String> = instances.iter().map(Instance::list_expression).collect();
    format!(
        "locals {{\nrun = {run}\nvalues = [\n{}\n]\nlists = [\n{}\n]\n}}\n",
        values.join(",\n"),
        lists.join(",\n")
    )
}

fn setting(variable: &str, default: u64) -> Result<u64> {
    match env::var(variable) {
        Ok(text) => text.parse().with_context(|| format!("{variable} is not a whole number")),
        Err(_) => Ok(default),
    }
}
