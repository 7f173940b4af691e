//! The value provider's own time and memory at two sizes, ten times apart.
//!
//! It runs under `--debug`, so that one process does all the work and can be measured apart from
//! the CLI.

use std::path::Path;

use anyhow::Result;
use testbed::files;
use testbed::plugin::Debugged;
use testbed::sandbox::Sandbox;

use super::usage;
use crate::bench::Project;

pub struct Workload {
    pub name: &'static str,
    sizes: [usize; 2],
    /// The configuration, in which `local.n` is the size and `local.unknown` an unknown.
    config: &'static str,
    /// The text of the file `input`, for a size.
    input: Option<fn(usize) -> String>,
    /// The largest size that is applied too. The CLI's own time to apply grows with the square of
    /// the instances, and of a set's elements.
    applies_up_to: usize,
}

pub const WORKLOADS: [Workload; 5] = [
    Workload {
        name: "value_is_known",
        sizes: [1_000, 10_000],
        config: r#"resource "value_unknown_proposer" "p" {}
            resource "value_is_known" "x" {
              count            = local.n
              value            = local.unknown
              guid_seed        = count.index
              proposed_unknown = value_unknown_proposer.p.value
            }"#,
        input: None,
        applies_up_to: usize::MAX,
    },
    Workload {
        name: "is_known",
        sizes: [1_000, 10_000],
        config: r#"module "x" {
              source = "../modules/is_known"
              count  = local.n
              value  = [count.index, local.unknown]
            }"#,
        input: None,
        applies_up_to: usize::MAX,
    },
    Workload {
        name: "last_known",
        sizes: [1_000, 10_000],
        config: r#"module "x" {
              source  = "../modules/last_known"
              count   = local.n
              value   = [count.index]
              initial = []
            }"#,
        input: None,
        applies_up_to: 1_000,
    },
    Workload {
        name: "set",
        sizes: [10_000, 100_000],
        config: r#"resource "value_promise" "x" { value = toset(split(",", file("input"))) }"#,
        input: Some(|size| {
            (0..size).map(|index| format!("e{index}")).collect::<Vec<_>>().join(",")
        }),
        applies_up_to: 0,
    },
    Workload {
        name: "string",
        sizes: [5_000_000, 50_000_000],
        config: r#"resource "value_promise" "x" { value = file("input") }"#,
        input: Some(|size| "x".repeat(size)),
        applies_up_to: usize::MAX,
    },
];

pub fn report(sandbox: &Sandbox, binary: &Path, workloads: &[&Workload]) -> Result<()> {
    println!("In brackets is the provider's own processor time.\n");
    println!("| Workload | Size | Provider's memory | Plan | Apply | Second plan |");
    println!("|---|--:|--:|--:|--:|--:|");
    for workload in workloads {
        for size in workload.sizes {
            let cells = measure(sandbox, binary, workload, size)?;
            println!("| {} | {size} | {} |", workload.name, cells.join(" | "));
        }
    }
    Ok(())
}

fn measure(
    sandbox: &Sandbox,
    binary: &Path,
    workload: &Workload,
    size: usize,
) -> Result<Vec<String>> {
    let common = format!(
        "resource \"value_promise\" \"u\" {{ value = 1 }}\nlocals {{\n n = {size}\n unknown = value_promise.u.result\n}}\n"
    );
    let mut project = Project::new(
        sandbox,
        &(codegen::model::required_providers("value") + &common + workload.config),
    )?;
    if let Some(input) = workload.input {
        files::write(&project.directory.join("input"), input(size))?;
    }
    let provider = Debugged::start(binary, &project.directory)?;
    project.env.push(provider.variable.clone());

    let timed = |command: &[&str]| -> Result<String> {
        let cpu_before = usage::processor_seconds(provider.process.0.id())?;
        let seconds = project.seconds(command)?;
        let cpu = usage::processor_seconds(provider.process.0.id())?;
        Ok(format!("{seconds:.1} s ({:.2} s)", cpu - cpu_before))
    };
    let plan = timed(&["plan", "-out=plan"])?;
    let megabytes = usage::peak_megabytes(provider.process.0.id())?;
    let mut cells = vec![format!("{megabytes:.0} MB"), plan];
    for command in [&["apply", "plan"][..], &["plan"]] {
        cells.push(if size <= workload.applies_up_to { timed(command)? } else { "not run".into() });
    }
    Ok(cells)
}
