//! Values of any type, with unknown and sensitive parts, through all three modules.

mod promises;
mod sample;

use acceptance::{Project, Way};
use anyhow::{Context, Result, ensure};
use testbed::sandbox::Sandbox;

use self::promises::Instance;
use self::sample::SECRET;

const INSTANCES: usize = 16;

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
  strict = false
}
resource "value_stash" "results" {
  count = length(local.values)
  value = {
    is_known       = module.is_known[count.index].result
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

pub fn any_value_comes_through_as_promised(sandbox: &Sandbox) -> Result<()> {
    let mut rng = super::seeded_rng()?;
    let mut instances: Vec<Instance> =
        (0..INSTANCES).map(|index| Instance::new(index % 2 == 1, &mut rng)).collect();
    let project = Project::with(sandbox, CONFIG)?;

    for run in 0..super::runs(4)? {
        for instance in &mut instances {
            instance.change(&mut rng);
        }
        project.write("locals.tf", &locals(run, &instances))?;
        let way = if run % 2 == 0 { Way::SavedPlan } else { Way::PlainApply };
        apply_and_check(&project, way, &mut instances).with_context(|| format!("run {run}"))?;
    }

    // With no change, the next run knows every value, and leaves nothing to do.
    instances.iter_mut().for_each(Instance::resolve);
    apply_and_check(&project, Way::PlainApply, &mut instances)
        .context("the run that catches up")?;
    let left = project.attempt("plan", &[])?.passed(&[])?.changes();
    ensure!(left.is_empty(), "the last plan has {left:?}");
    Ok(())
}

fn apply_and_check(project: &Project<'_>, way: Way, instances: &mut [Instance]) -> Result<()> {
    let printed = match way {
        Way::SavedPlan => {
            project.run(&["plan", "-no-color", "-out=tfplan"])?
                + &project.run(&["apply", "-no-color", "tfplan"])?
        }
        Way::PlainApply => project.run(&["apply", "-no-color", "-auto-approve"])?,
    };
    ensure!(!printed.contains(SECRET), "a secret was printed:\n{printed}");

    let outputs = project.outputs()?;
    for (index, instance) in instances.iter_mut().enumerate() {
        instance.check(&outputs["results"][index]).with_context(|| format!("instance {index}"))?;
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
