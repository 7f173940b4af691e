//! `tf-unknowns review`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::console::{is_coloured, print};
use crate::output::review::{json, markdown, remarks, text};
use crate::review::{Request, review};
use crate::source::Configuration;
use crate::terraform::{self, Cli, Planned, interrupt};

#[derive(Args)]
pub struct Arguments {
    /// Terraform or OpenTofu [default: the one on PATH]
    #[arg(long, value_name = "PATH")]
    cli: Option<PathBuf>,
    /// Print the answer as JSON
    #[arg(long, conflicts_with = "markdown")]
    json: bool,
    /// Print the answer as a comment for a pull request
    #[arg(long)]
    markdown: bool,
    /// Never read data sources of this type early, since they run something
    #[arg(long, value_name = "TYPE", value_delimiter = ',', value_parser = type_name)]
    never_read: Vec<String>,
    /// Options for the plan, such as -var-file=prod.tfvars
    #[arg(last = true, value_name = "PLAN_OPTIONS")]
    plan_options: Vec<String>,
}

pub fn run(options: &Arguments) -> Result<u8> {
    interrupt::watch()?;
    let plan_options = &terraform::Options::read_only(&options.plan_options)?;
    let (cli, planned) = Cli::find_and_plan_with_reads(options.cli.as_deref(), plan_options)?;
    let request = Request {
        cli: &cli,
        configuration: &Configuration::load(cli.folder(), cli.product)?,
        options: plan_options,
        reads_early: true,
        never_read: &options.never_read,
        prints_all_values: options.json,
    };
    let review = review(&request, &planned)?;
    print(&match (options.json, options.markdown) {
        (true, _) => json(&review)?,
        (false, true) => markdown(&review),
        (false, false) => text(&review, is_coloured()),
    })?;
    eprint!("{}", remarks(&review));
    Ok(review.exit_code())
}

/// The whole of a plan that has failed on unknown keys, for the user to see before the first stage.
/// `options` are those of that plan.
pub fn preview(
    cli: &Cli,
    configuration: &Configuration,
    failed: &Planned,
    options: &terraform::Options,
) -> Result<String> {
    // `apply` cannot be told which of the user's data sources run something.
    let (reads_early, never_read, prints_all_values) = (false, &[], false);
    let request =
        Request { cli, configuration, options, reads_early, never_read, prints_all_values };
    let review = review(&request, failed)?;
    Ok(match review.changes.is_empty() {
        true => "There is no preview of the later stages: `tf-unknowns review` says why.\n".into(),
        false => text(&review, is_coloured()),
    })
}

/// Checks that a value of `--never-read` is a type's name. An address in its place would match
/// nothing, and the data source would be read.
fn type_name(text: &str) -> Result<String> {
    ensure!(hcl_edit::Ident::try_new(text).is_ok(), "name a type, such as vault_generic_secret");
    Ok(text.to_owned())
}
