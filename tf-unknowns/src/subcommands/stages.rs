//! What `apply` and `plan` share: their options, and finding and showing the next stage.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::console::{is_coloured, print};
use crate::explain::explain;
use crate::output::text;
use crate::remedy::advise;
use crate::staging::{Next, Planner, Stage, UserOptions, Verb, wording};
use crate::terraform::{Cli, interrupt};

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    /// Terraform, OpenTofu or Terragrunt [default: the CLI on PATH]
    #[arg(long, value_name = "PATH")]
    cli: Option<PathBuf>,
    /// Let a stage destroy an object that others outside the stage still use
    #[arg(long)]
    allow_destroy: bool,
    /// Options for every plan, such as -var-file=prod.tfvars
    #[arg(last = true, value_name = "PLAN_OPTIONS")]
    plan_options: Vec<String>,
}

pub fn with_planner(
    options: &Arguments,
    verb: Verb,
    work: impl FnOnce(&mut Planner) -> Result<u8>,
) -> Result<u8> {
    interrupt::watch()?;
    let user_options = UserOptions::read(&options.plan_options, verb)?;
    let cli = Cli::find(options.cli.as_deref())?;
    work(&mut Planner::new(&cli, user_options, verb, options.allow_destroy)?)
}

/// Finds the next stage. If there is none, it explains the plan that stood in the way, and fails
/// with the reason.
pub fn next(planner: &mut Planner) -> Result<Box<Stage>> {
    match planner.next_stage()? {
        Next::Stage(stage) => Ok(stage),
        Next::Stop(stop, planned) => {
            if let Some(planned) = planned {
                let explanation = explain(planner.cli, &planner.configuration, &planned, None)?;
                let advice = advise(planner.cli, explanation);
                print(&text::problems(&advice, is_coloured()))?;
                eprint!("{}", text::remarks(&advice.report));
            }
            bail!("{stop}")
        }
    }
}

pub fn show(stage: &Stage, title: &str) -> Result<()> {
    print(&(wording::introduction(stage, title) + &stage.rendering + &wording::remarks(stage)))
}
