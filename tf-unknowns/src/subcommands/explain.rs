//! `tf-unknowns explain`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::console::{is_coloured, print};
use crate::explain::explain;
use crate::output::{json, text};
use crate::remedy::advise;
use crate::source::Configuration;
use crate::terraform::{self, Cli, Planned, interrupt};

#[derive(Args)]
pub struct Arguments {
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

pub fn run(options: &Arguments) -> Result<u8> {
    interrupt::watch()?;
    let path = options.cli.as_deref();
    let plan_options = &terraform::Options::read_only(&options.plan_options)?;
    let (cli, planned) = match &options.plan {
        Some(file) => {
            let cli = Cli::find(path)?;
            let plan = cli.read_plan(file, plan_options)?;
            (cli, Planned::saved(plan))
        }
        None => Cli::find_and_plan(path, plan_options)?,
    };
    let configuration = Configuration::load(cli.folder(), cli.product)?;
    let advice = advise(&cli, explain(&cli, &configuration, &planned, options.address.as_deref())?);
    let report = &advice.report;
    print(&match (options.json, report.exit_code(), &options.address) {
        (true, _, _) => json::report(&advice, planned.passed())?,
        (false, 0, Some(address)) => format!("{address} is known at plan.\n"),
        (false, 0, None) => "No unknown value is in the way of this plan.\n".to_owned(),
        (false, _, _) => text::problems(&advice, is_coloured()),
    })?;
    if !options.json {
        print(&text::next_step(planned.passed()))?;
    }
    eprint!("{}", text::remarks(report));
    Ok(report.exit_code())
}
