//! Our null provider against hashicorp/null and the built-in `terraform_data`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use testbed::plugin::Plugin;
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use super::Project;

const GO_SOURCE: &str = "registry.terraform.io/hashicorp/null";
const STARTS: usize = 101;

pub struct Row {
    pub measure: String,
    ours: f64,
    theirs: f64,
    unit: &'static str,
    /// The ratio that we mean to stay under.
    pub bar: Option<f64>,
}

impl Row {
    pub fn ratio(&self) -> f64 {
        self.ours / self.theirs
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { measure, ours, theirs, unit, bar } = self;
        let bar = bar.map_or_else(String::new, |bar| {
            format!("{bar:.2}{}", if self.ratio() > bar { ", missed" } else { "" })
        });
        write!(
            f,
            "| {measure} | {ours:.2} {unit} | {theirs:.2} {unit} | {:.2} | {bar} |",
            self.ratio()
        )
    }
}

pub fn measure(
    sandbox: &Sandbox,
    ours: &Path,
    go_mirror: &Path,
    rounds: usize,
) -> Result<Vec<Row>> {
    let mut rows = start_up(sandbox, &[ours.to_owned(), only_file(&go_mirror.join(GO_SOURCE))?])?;
    for (count, label, bars) in
        [(1, "1", [Some(0.55), None]), (1_000, "1,000", [Some(0.40), Some(1.35)])]
    {
        let projects = contenders(sandbox, count)?;
        let plan = |project: &Project<'_>| project.seconds(&["plan", "-out=plan"]);
        // Short runs are the noisiest, and cheap to repeat.
        let rounds = if count == 1 { rounds * 5 } else { rounds };
        let first_plan = medians(rounds, &projects, plan)?;
        let apply = medians(rounds.div_ceil(3), &projects, |project| {
            _ = std::fs::remove_file(project.directory.join("terraform.tfstate"));
            plan(project).and_then(|_| project.seconds(&["apply", "plan"]))
        })?;
        let second_plan = medians(rounds, &projects, plan)?;
        for (name, times, bars) in [
            ("plan", first_plan, bars),
            ("apply", apply, [None; 2]),
            ("second plan", second_plan, [None; 2]),
        ] {
            for ((rival, theirs), bar) in ["Go", "terraform_data"].iter().zip(&times[1..]).zip(bars)
            {
                rows.push(Row {
                    measure: format!("{name} of {label}, against {rival}"),
                    ours: times[0],
                    theirs: *theirs,
                    unit: "s",
                    bar,
                });
            }
        }
    }
    Ok(rows)
}

fn start_up(sandbox: &Sandbox, binaries: &[PathBuf]) -> Result<Vec<Row>> {
    let client = rcgen::generate_simple_self_signed(["localhost".to_owned()])?.cert;
    let command = |binary: &Path| Plugin::command(binary, client.der(), sandbox.path());
    let handshake = medians(STARTS, binaries, |binary| {
        let (mut command, begun) = (command(binary), Instant::now());
        Plugin::start(&mut command).map(|_running| begun.elapsed().as_secs_f64() * 1e3)
    })?;
    let memory = medians(STARTS, binaries, |binary| {
        let plugin = Plugin::start(&mut command(binary))?;
        let kibibytes = process::read(Command::new("ps").args([
            "-o",
            "rss=",
            "-p",
            &plugin.process.0.id().to_string(),
        ]))?;
        Ok(kibibytes.trim().parse::<f64>()? * 1024.0 / 1e6)
    })?;
    let size = medians(1, binaries, |binary| Ok(binary.metadata()?.len() as f64 / 1e6))?;
    let rows = [
        ("time to handshake", handshake, "ms", 0.10),
        ("resident memory at handshake", memory, "MB", 0.33),
        ("binary size", size, "MB", 0.20),
    ];
    let row = |(measure, pair, unit, bar): (&str, Vec<f64>, _, _)| Row {
        measure: format!("{measure}, against Go"),
        ours: pair[0],
        theirs: pair[1],
        unit,
        bar: Some(bar),
    };
    Ok(rows.map(row).into())
}

/// Ours, Go's and the built-in resource, each with one trigger for each instance.
fn contenders(sandbox: &Sandbox, count: u32) -> Result<Vec<Project<'_>>> {
    let resource = |type_name: &str, triggers: &str| {
        format!(
            "resource \"{type_name}\" \"r\" {{\n  count = {count}\n  {triggers} = {{ index = tostring(count.index) }}\n}}\n"
        )
    };
    let ours = codegen::model::required_providers("null") + &resource("null_resource", "triggers");
    let go = ours.replace("terraform.local/local/null", GO_SOURCE);
    [ours, go, resource("terraform_data", "triggers_replace")]
        .iter()
        .map(|config| Project::new(sandbox, config))
        .collect()
}

/// The contenders take turns, so that a slow spell of the machine hits them alike.
fn medians<T>(
    rounds: usize,
    contenders: &[T],
    measure: impl Fn(&T) -> Result<f64>,
) -> Result<Vec<f64>> {
    let mut samples = vec![Vec::new(); contenders.len()];
    for _ in 0..rounds {
        for (contender, samples) in contenders.iter().zip(&mut samples) {
            samples.push(measure(contender)?);
        }
    }
    let median =
        |mut samples: Vec<f64>| *samples.select_nth_unstable_by(rounds / 2, f64::total_cmp).1;
    Ok(samples.into_iter().map(median).collect())
}

/// The binary below a provider's folder of a mirror, whatever its version and platform.
fn only_file(folder: &Path) -> Result<PathBuf> {
    let entry =
        files::entries(folder)?.pop().with_context(|| format!("{} is empty", folder.display()))?;
    if entry.is_dir() { only_file(&entry) } else { Ok(entry) }
}
