//! The value provider's own time and memory at two sizes, ten times apart.
//!
//! It runs under `--debug`, so that one process does all the work and can be measured apart from the CLI.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Project;
use crate::plugin::Debugged;
use crate::repository;
use crate::sandbox::Sandbox;

struct Workload {
    name: &'static str,
    sizes: [usize; 2],
    /// `local.n` is the size, `local.unknown` an unknown, and `input.json` a list of `local.n` strings.
    config: &'static str,
    /// The CLI rewrites the whole state after each instance, so large applies take it very long.
    applies_up_to: usize,
}

const WORKLOADS: [Workload; 5] = [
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
        applies_up_to: 1_000,
    },
    Workload {
        name: "is_known",
        sizes: [1_000, 10_000],
        config: r#"module "x" {
              source = "../modules/is_known"
              count  = local.n
              value  = [count.index, local.unknown]
            }"#,
        applies_up_to: 1_000,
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
        applies_up_to: 1_000,
    },
    Workload {
        name: "set",
        sizes: [10_000, 100_000],
        config: r#"resource "value_promise" "x" { value = toset(jsondecode(file("input.json"))) }"#,
        applies_up_to: usize::MAX,
    },
    Workload {
        name: "string",
        sizes: [5_000_000, 50_000_000],
        config: r#"resource "value_promise" "x" { value = format("%0${local.n}d", 1) }"#,
        applies_up_to: usize::MAX,
    },
];

pub fn report(sandbox: &Sandbox, binary: &Path, only: &[String]) -> Result<()> {
    let names = WORKLOADS.map(|workload| workload.name);
    ensure!(
        only.iter().all(|name| names.contains(&name.as_str())),
        "the workloads are {}",
        names.join(", ")
    );
    println!(
        "| Workload | Size | Plan | Provider's CPU in it | Provider's peak memory in it | Apply | Second plan |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for workload in WORKLOADS
        .iter()
        .filter(|workload| only.is_empty() || only.iter().any(|name| name == workload.name))
    {
        for size in workload.sizes {
            println!(
                "| {} | {size} | {} |",
                workload.name,
                measure(sandbox, binary, workload, size)?.join(" | ")
            );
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
    if workload.config.contains("input.json") {
        let elements: Vec<_> = (0..size).map(|index| format!("element-{index}")).collect();
        repository::write(&project.directory.join("input.json"), serde_json::to_vec(&elements)?)?;
    }
    let provider = Debugged::start(binary, &project.directory)?;
    project.env.push(provider.variable.clone());

    let plan = project.seconds(&["plan", "-out=plan"])?;
    let (cpu, megabytes) = usage(provider.process.0.id())?;
    let mut cells =
        vec![format!("{plan:.1} s"), format!("{cpu:.2} s"), format!("{megabytes:.0} MB")];
    for command in [&["apply", "plan"][..], &["plan"]] {
        cells.push(if size <= workload.applies_up_to {
            format!("{:.1} s", project.seconds(command)?)
        } else {
            "not run".into()
        });
    }
    Ok(cells)
}

/// Seconds of processor time so far, and the most megabytes that were resident.
fn usage(process: u32) -> Result<(f64, f64)> {
    let read = |file| {
        std::fs::read_to_string(format!("/proc/{process}/{file}"))
            .context("--scale reads Linux's /proc")
    };
    let (stat, status) = (read("stat")?, read("status")?);
    let ticks = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok((
        ticks.map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0,
        peak.context("no VmHWM")?.parse::<f64>()? * 1024.0 / 1e6,
    ))
}
