//! `tf-unknowns explain`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::{is_coloured, print};
use crate::cli::{self, Cli, PlanFile, Planned, interrupt};
use crate::explain::explain;
use crate::output::{json, text};

#[derive(Args)]
pub struct Options {
    /// Terraform or OpenTofu [default: the one on PATH]
    #[arg(long, value_name = "PATH")]
    cli: Option<PathBuf>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Read this saved plan instead of making one
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// Say why this resource, attribute, output or local is "(known after apply)"
    address: Option<String>,
    /// Options for the plan, such as -var-file=prod.tfvars
    #[arg(last = true, value_name = "PLAN_OPTIONS")]
    plan_options: Vec<String>,
}

pub fn run(options: &Options) -> Result<u8> {
    interrupt::watch()?;
    let (path, plan_options) = (options.cli.as_deref(), &options.plan_options);
    let (cli, planned) = match &options.plan {
        Some(file) => {
            let cli = Cli::find(path)?;
            let plan = cli.read_plan(file, plan_options)?;
            (cli, Planned::saved(plan))
        }
        None => Cli::find_and_plan(path, &read_only(plan_options)?, &PlanFile::new()?)?,
    };
    let report = explain(&cli, &planned, options.address.as_deref())?;
    print(&match (options.json, report.exit_code(), &options.address) {
        (true, _, _) => json::report(&report)?,
        (false, 0, Some(address)) => format!("{address} is known at plan.\n"),
        (false, 0, None) => "No unknown value is in the way of this plan.\n".to_owned(),
        (false, _, _) => text::problems(&report, is_coloured()),
    })?;
    eprint!("{}", text::remarks(&report));
    Ok(report.exit_code())
}

/// The options of a plan that writes nothing, and takes no lock unless the user asks for one.
fn read_only(options: &[String]) -> Result<Vec<String>> {
    let inherited = cli::options_from_environment();
    let names: Vec<_> =
        options.iter().chain(&inherited).filter_map(|it| cli::option_name(it)).collect();
    let has_own_out = options.iter().any(|option| cli::option_name(option) == Some("out"));
    if has_own_out || names.contains(&"generate-config-out") {
        bail!(
            "explain writes no file: run the plan yourself, and pass what -out saved with --plan"
        );
    }
    let no_lock =
        (!names.iter().any(|name| name.starts_with("lock"))).then(|| "-lock=false".to_owned());
    Ok(no_lock.into_iter().chain(options.iter().cloned()).collect())
}
