//! The provider's memory in a plan that compares many secrets with their hashes at once.

use std::path::Path;

use anyhow::Result;
use testbed::plugin::Debugged;
use testbed::sandbox::Sandbox;

use super::usage;
use crate::bench::Project;

pub fn report(sandbox: &Sandbox, binary: &Path) -> Result<()> {
    println!(
        "| `value_secret_version` | `-parallelism` | Provider's memory | Plan with no change |"
    );
    println!("|--:|--:|--:|--:|");
    for (count, parallelism) in [(100, 10), (200, 200)] {
        let resources = format!(
            r#"resource "value_secret_version" "x" {{
              count    = {count}
              value_wo = "secret ${{count.index}}"
            }}"#
        );
        let mut project =
            Project::new(sandbox, &(codegen::model::required_providers("value") + &resources))?;
        project.seconds(&["apply", "-auto-approve"])?;

        let provider = Debugged::start(binary, &project.directory)?;
        project.env.push(provider.variable.clone());
        let option = format!("-parallelism={parallelism}");
        let seconds = project.seconds(&["plan", "-detailed-exitcode", &option])?;
        let megabytes = usage::peak_megabytes(provider.process.0.id())?;
        println!("| {count} | {parallelism} | {megabytes:.0} MB | {seconds:.1} s |");
    }
    Ok(())
}
