//! What `apply` and `plan` share: their options, and finding and showing the next stage.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::{is_coloured, print};
use crate::cli::{Cli, interrupt};
use crate::output::text;
use crate::staging::{Next, Planner, Stage, UserOptions, Verb, wording};

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// Terraform or OpenTofu [default: the one on PATH]
    #[arg(long, value_name = "PATH")]
    cli: Option<PathBuf>,
    /// Let a stage destroy what objects outside it depend on, and replace what every plan replaces
    #[arg(long)]
    allow_destroy: bool,
    /// Options for every plan, such as -var-file=prod.tfvars
    #[arg(last = true, value_name = "PLAN_OPTIONS")]
    plan_options: Vec<String>,
}

pub fn planner(options: &Options, verb: Verb) -> Result<Planner> {
    interrupt::watch()?;
    let user_options = UserOptions::read(&options.plan_options, verb)?;
    Ok(Planner::new(Cli::find(options.cli.as_deref())?, user_options, options.allow_destroy))
}

/// If there is none, it explains the plan that stood in the way, and fails with the reason.
pub fn next(planner: &Planner) -> Result<Box<Stage>> {
    match planner.next()? {
        Next::Stage(stage) => Ok(stage),
        Next::Stop(stop, report) => {
            if let Some(report) = report {
                print(&text::problems(&report, is_coloured()))?;
                eprint!("{}", text::remarks(&report));
            }
            bail!("{stop}")
        }
    }
}

pub fn show(planner: &Planner, stage: &Stage, title: &str) -> Result<()> {
    print(&wording::introduction(stage, title))?;
    planner.cli.show(&stage.file, &planner.options.for_apply(true))?;
    print(&wording::remarks(stage))
}
