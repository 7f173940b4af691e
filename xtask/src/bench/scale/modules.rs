//! What the modules add to a plan: time, against `terraform_data` holding the same, and memory.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use testbed::files;
use testbed::sandbox::Sandbox;

use super::usage;
use crate::bench::{Project, medians};

const ROUNDS: usize = 5;

/// One use of a module to measure. `value` is HCL in which `local.ids` is a list of `size` strings.
struct Workload {
    label: &'static str,
    module: &'static str,
    size: usize,
    value: &'static str,
    calls: Calls,
    /// The value is applied once, and is unknown in the plans that are timed.
    is_pending: bool,
}

#[derive(Clone, Copy)]
enum Calls {
    One,
    /// One for each id, against as many calls of a module that holds one `terraform_data`.
    EachId,
}

const ONE_TERRAFORM_DATA: &str = r#"
    variable "value" {}
    resource "terraform_data" "x" { input = var.value }
    output "result" { value = terraform_data.x.output }
"#;

const LIST: &str = "local.ids";
const MAP: &str = "zipmap(local.ids, local.ids)";
const HALF_SENSITIVE: &str = "{ for at, id in local.ids : id => [id, sensitive(id)][at % 2] }";

fn workloads() -> Vec<Workload> {
    let one_call = |label, module, size, value| Workload {
        label,
        module,
        size,
        value,
        calls: Calls::One,
        is_pending: false,
    };
    let mut workloads = Vec::new();
    for size in [500, 5_000] {
        workloads.push(one_call("a list", "stable_keys", size, LIST));
    }
    workloads.push(one_call("a map", "last_known", 3_000, MAP));
    for size in [300, 3_000] {
        workloads.push(one_call("a map, half sensitive", "last_known", size, HALF_SENSITIVE));
    }
    for size in [300, 3_000] {
        let known = one_call("the same as a stand-in", "last_known", size, HALF_SENSITIVE);
        workloads.push(Workload { is_pending: true, ..known });
    }
    for module in ["last_known", "is_known"] {
        let once = one_call("calls", module, 300, "[count.index]");
        workloads.push(Workload { calls: Calls::EachId, ..once });
    }
    workloads
}

pub fn report(sandbox: &Sandbox) -> Result<()> {
    report_time(sandbox)?;
    println!();
    report_memory(sandbox)
}

fn report_time(sandbox: &Sandbox) -> Result<()> {
    files::write(&sandbox.path().join("modules/one_terraform_data/main.tf"), ONE_TERRAFORM_DATA)?;
    println!("| Module | Workload | Size | Plan | With terraform_data | Ratio |");
    println!("|---|---|--:|--:|--:|--:|");
    for workload in workloads() {
        let contenders = [
            workload.project(sandbox, &workload.call_of(workload.module))?,
            workload.baseline(sandbox)?,
        ];
        let [ours, theirs] =
            medians(ROUNDS, &contenders, |project| project.seconds(&["plan", "-out=plan"]))?;
        let Workload { module, label, size, .. } = workload;
        let ratio = ours / theirs;
        println!("| `{module}` | {label} | {size} | {ours:.2} s | {theirs:.2} s | {ratio:.2} |");
    }
    Ok(())
}

/// Prints the CLI's peak memory in a plan, with and without `-json`. With it the CLI draws no
/// difference between two values, so the ratio is the cost of drawing one.
fn report_memory(sandbox: &Sandbox) -> Result<()> {
    println!("| `stable_keys`, one element added | The CLI's memory | With -json | Ratio |");
    println!("|--:|--:|--:|--:|");
    for size in [1_000, 10_000] {
        let workload = Workload {
            label: "a list",
            module: "stable_keys",
            size,
            value: LIST,
            calls: Calls::One,
            is_pending: false,
        };
        let project = workload.project(sandbox, &workload.call_of(workload.module))?;
        project.seconds(&["apply", "-auto-approve", "-json"])?;
        let grown = Workload { value: r#"concat(["new"], local.ids)"#, ..workload };
        files::write(&project.directory.join("main.tf"), grown.call_of(grown.module))?;

        let printed = peak_megabytes(&project, &["plan"])?;
        let as_json = peak_megabytes(&project, &["plan", "-json"])?;
        println!("| {size} | {printed:.0} MB | {as_json:.0} MB | {:.2} |", printed / as_json);
    }
    Ok(())
}

/// Runs the CLI and returns its peak memory. Linux forgets a process's peak when it ends, so this
/// asks for as long as it runs.
fn peak_megabytes(project: &Project<'_>, arguments: &[&str]) -> Result<f64> {
    let mut command = project.sandbox.command(&project.directory);
    let mut cli = command.args(arguments).stdout(Stdio::null()).spawn()?;
    let mut peak = 0.0;
    while let Ok(megabytes) = usage::peak_megabytes(cli.id()) {
        peak = megabytes;
        thread::sleep(Duration::from_millis(2));
    }
    ensure!(cli.wait()?.success(), "{} failed", arguments.join(" "));
    Ok(peak)
}

impl Workload {
    fn baseline<'a>(&self, sandbox: &'a Sandbox) -> Result<Project<'a>> {
        let block = match self.calls {
            Calls::One => {
                format!("resource \"terraform_data\" \"x\" {{ input = {} }}", self.input())
            }
            Calls::EachId => self.call_of("one_terraform_data"),
        };
        self.project(sandbox, &block)
    }

    fn call_of(&self, module: &str) -> String {
        let count = match self.calls {
            Calls::One => "",
            Calls::EachId => "count = length(local.ids)",
        };
        format!(
            "module \"x\" {{\nsource = \"../modules/{module}\"\n{count}\nvalue = {}\n}}",
            self.input()
        )
    }

    fn input(&self) -> String {
        if self.is_pending {
            format!("[{}][local.zero]", self.value)
        } else {
            self.value.to_owned()
        }
    }

    fn project<'a>(&self, sandbox: &'a Sandbox, block: &str) -> Result<Project<'a>> {
        let project = Project::new(sandbox, block)?;
        let ids: Vec<String> = (0..self.size).map(|index| format!("id-{index}")).collect();
        files::write(&project.directory.join("ids"), ids.join(","))?;
        let write_locals = |zero: &str| {
            let locals =
                format!("locals {{\nids = split(\",\", file(\"ids\"))\nzero = {zero}\n}}\n");
            files::write(&project.directory.join("locals.tf"), locals)
        };
        write_locals("0")?;
        if self.is_pending {
            project.seconds(&["apply", "-auto-approve"])?;
            write_locals("timestamp() == \"\" ? 1 : 0")?;
        }
        Ok(project)
    }
}
