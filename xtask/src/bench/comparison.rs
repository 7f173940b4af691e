//! Our null provider against hashicorp/null and the built-in `terraform_data`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use testbed::plugin::Plugin;
use testbed::process;
use testbed::sandbox::Sandbox;

use super::chart::Ratio;
use super::{Project, Subject, medians};

const GO_ORIGIN: &str = "registry.terraform.io/hashicorp";
const STARTS: usize = 101;

/// Prints a table of start-up time, memory and size, and returns the ratios for the chart.
pub fn start_up(ours: &Subject, go_binary: &Path) -> Result<Vec<Ratio>> {
    let binaries = [ours.binary.clone(), go_binary.to_owned()];
    let client = rcgen::generate_simple_self_signed(["localhost".to_owned()])?.cert;
    let command = |binary: &Path| Plugin::command(binary, client.der(), ours.sandbox.path());

    let handshake = medians(STARTS, &binaries, |binary| {
        let mut command = command(binary);
        let start = Instant::now();
        let _running = Plugin::start(&mut command)?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    })?;
    let memory = medians(STARTS, &binaries, |binary| {
        let plugin = Plugin::start(&mut command(binary))?;
        resident_megabytes(plugin.process.0.id())
    })?;
    let size = medians(1, &binaries, |binary| Ok(binary.metadata()?.len() as f64 / 1e6))?;

    println!("| Measure | Ours | Go | Ours ÷ Go |\n|---|--:|--:|--:|");
    let mut ratios = Vec::new();
    for (measure, unit, [ours, go]) in [
        ("Time to handshake", "ms", handshake),
        ("Resident memory at handshake", "MB", memory),
        ("Binary size", "MB", size),
    ] {
        println!("| {measure} | {ours:.2} {unit} | {go:.2} {unit} | {:.3} |", ours / go);
        ratios.push(Ratio { label: format!("{measure}, against Go"), value: ours / go });
    }
    Ok(ratios)
}

/// Prints a table of plans and applies, and returns the ratios of the first plans for the chart.
pub fn runs(sandbox: &Sandbox, rounds: usize) -> Result<Vec<Ratio>> {
    println!("| Step | Ours | Go | `terraform_data` | Ours ÷ Go | Ours ÷ `terraform_data` |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut ratios = Vec::new();
    // Short runs are the noisiest, and cheap to repeat.
    for (count, shown, rounds) in [(1, "1", rounds * 5), (1_000, "1,000", rounds)] {
        let projects = contenders(sandbox, count)?;
        let first_plan = medians(rounds, &projects, plan)?;
        print_row(&format!("Plan of {shown}"), first_plan);
        print_row(&format!("Apply of {shown}"), medians(rounds.div_ceil(3), &projects, apply)?);
        print_row(&format!("Second plan of {shown}"), medians(rounds, &projects, plan)?);

        let [ours, go, built_in] = first_plan;
        for (rival, theirs) in [("Go", go), ("terraform_data", built_in)] {
            let label = format!("Plan of {shown}, against {rival}");
            ratios.push(Ratio { label, value: ours / theirs });
        }
    }
    Ok(ratios)
}

fn print_row(step: &str, [ours, go, built_in]: [f64; 3]) {
    println!(
        "| {step} | {ours:.2} s | {go:.2} s | {built_in:.2} s | {:.2} | {:.2} |",
        ours / go,
        ours / built_in
    );
}

/// Two projects with the same resources, for our provider of that name and for HashiCorp's.
pub fn ours_and_go<'a>(
    sandbox: &'a Sandbox,
    provider: &str,
    resources: &str,
) -> Result<[Project<'a>; 2]> {
    let ours = codegen::model::required_providers(provider) + resources;
    let go = ours.replace(&provider_address::of(provider), &format!("{GO_ORIGIN}/{provider}"));
    Ok([Project::new(sandbox, &ours)?, Project::new(sandbox, &go)?])
}

/// Prints a further row of the table that [`start_up`] prints.
pub fn print_seconds(measure: &str, [ours, go]: [f64; 2]) {
    println!("| {measure} | {ours:.2} s | {go:.2} s | {:.3} |", ours / go);
}

pub fn plan(project: &Project<'_>) -> Result<f64> {
    project.seconds(&["plan", "-out=plan"])
}

/// The seconds that an apply takes from an empty state, without the time of its plan.
pub fn apply(project: &Project<'_>) -> Result<f64> {
    _ = fs::remove_file(project.directory.join("terraform.tfstate"));
    plan(project)?;
    project.seconds(&["apply", "plan"])
}

/// A project each for our resource, Go's and the built-in one, with one trigger for each instance.
fn contenders(sandbox: &Sandbox, count: u32) -> Result<[Project<'_>; 3]> {
    let resource = |type_name: &str, triggers: &str| {
        format!(
            r#"resource "{type_name}" "r" {{
              count      = {count}
              {triggers} = {{ index = tostring(count.index) }}
            }}"#
        )
    };
    let [ours, go] = ours_and_go(sandbox, "null", &resource("null_resource", "triggers"))?;
    let built_in = Project::new(sandbox, &resource("terraform_data", "triggers_replace"))?;
    Ok([ours, go, built_in])
}

fn resident_megabytes(process_id: u32) -> Result<f64> {
    let mut ps = Command::new("ps");
    let kibibytes = process::read(ps.args(["-o", "rss=", "-p", &process_id.to_string()]))?;
    Ok(kibibytes.trim().parse::<f64>()? * 1024.0 / 1e6)
}
