//! `cargo xtask bench --scale`: the value provider and its modules with large inputs.

mod growth;
mod modules;
mod secrets;
mod usage;

use std::path::Path;

use anyhow::{Result, ensure};
use testbed::sandbox::Sandbox;

/// The name that selects the comparison of the modules with `terraform_data`.
const MODULES: &str = "modules";
const SECRETS: &str = "value_secret_version";

/// Runs the workloads that are named, or all if none is.
pub fn report(sandbox: &Sandbox, binary: &Path, only: &[String]) -> Result<()> {
    let mut names = vec![MODULES, SECRETS];
    names.extend(growth::WORKLOADS.iter().map(|workload| workload.name));
    for name in only {
        ensure!(names.contains(&name.as_str()), "the workloads are {}", names.join(", "));
    }
    let is_chosen = |name: &str| only.is_empty() || only.iter().any(|chosen| chosen == name);

    if is_chosen(MODULES) {
        modules::report(sandbox)?;
        println!();
    }
    if is_chosen(SECRETS) {
        secrets::report(sandbox, binary)?;
        println!();
    }
    let chosen: Vec<_> =
        growth::WORKLOADS.iter().filter(|workload| is_chosen(workload.name)).collect();
    if !chosen.is_empty() {
        growth::report(sandbox, binary, &chosen)?;
    }
    Ok(())
}
