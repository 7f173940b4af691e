//! `tf-unknowns import`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::address::Address;
use crate::import;
use crate::source::Configuration;
use crate::staging::{UserOptions, Verb};
use crate::terraform::{self, Cli, interrupt};
use crate::trial::Trial;

#[derive(Args)]
pub struct Arguments {
    /// Terraform, OpenTofu or Terragrunt [default: the CLI on PATH]
    #[arg(long, value_name = "PATH")]
    cli: Option<PathBuf>,
    /// The instance to import into, such as aws_instance.web
    address: String,
    /// The object's id, as its provider wants it
    id: String,
    /// Options for the plan, such as -var-file=prod.tfvars
    #[arg(last = true, value_name = "PLAN_OPTIONS")]
    plan_options: Vec<String>,
}

pub fn run(options: &Arguments) -> Result<u8> {
    interrupt::watch()?;
    let address: Address = options.address.parse()?;
    let user_options = UserOptions::read(&options.plan_options, Verb::Plan)?;
    if let Some(mode) = user_options.special_mode() {
        bail!("nothing is imported under -{mode}");
    }
    let cli = Cli::find(options.cli.as_deref())?;
    let configuration = Configuration::load(cli.folder(), cli.product)?;
    terraform::refuse_remote_runs(cli.folder(), configuration.backend())?;

    let planned =
        import::plan(&address, &options.id, Trial::new(&cli, &configuration), &user_options)?;
    planned.errors.iter().for_each(|error| eprintln!("{error}"));
    ensure!(!planned.failed, "{address} cannot be imported");
    let checked = planned.plan.as_ref().and(planned.file.as_ref());
    let file =
        checked.context("the plan cannot be read back with `show`, so it cannot be checked")?;
    ensure!(cli.apply(file, &user_options.for_apply())?.is_none(), "the import failed");
    Ok(0)
}
