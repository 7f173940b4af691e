//! `tf-unknowns fix`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::console::print;
use crate::fix::{Outcome, fix, save};
use crate::output::{diff, fixes};
use crate::remedy::RemedyKind;
use crate::terraform::{self, Cli, interrupt};

/// The options with which a plan shows only a part of what an edit does.
const NARROWING: [&str; 4] = ["exclude", "exclude-file", "target", "target-file"];
const OTHER_MODES: [&str; 2] = ["destroy", "refresh-only"];

#[derive(Args)]
pub struct Arguments {
    /// Terraform or OpenTofu [default: the one on PATH]
    #[arg(long, value_name = "PATH")]
    cli: Option<PathBuf>,
    /// Make the edits, besides printing them
    #[arg(long)]
    write: bool,
    /// Also make edits of this kind, and vouch for what they assert
    #[arg(long, value_name = "KIND")]
    accept: Vec<RemedyKind>,
    /// Options for the plans, such as -var-file=prod.tfvars
    #[arg(last = true, value_name = "PLAN_OPTIONS")]
    plan_options: Vec<String>,
}

pub fn run(options: &Arguments) -> Result<u8> {
    interrupt::watch()?;
    let plan_options = terraform::Options::read_only(&options.plan_options)?;
    let cli = Cli::find(options.cli.as_deref())?;
    refuse_what_cannot_work(&cli, &plan_options, options.write)?;
    let outcome = fix(&cli, &plan_options, &options.accept)?;
    if options.write {
        save(&outcome.files)?;
    }
    let root = fs::canonicalize(cli.folder())?;
    let base = diff::base(&outcome.files, &root);
    print(&diff::unified(&outcome.files, base))?;
    eprint!("{}", fixes::account(&outcome));
    if cli.is_under_terragrunt() && !outcome.files.is_empty() {
        eprintln!("The diff is of Terragrunt's copy: apply it to the unit's source.");
    } else if base != root && !options.write {
        eprintln!("The diff's paths start at {}.", base.display());
    }
    eprint!("{}", last_words(&outcome, &cli, options.write));
    Ok(outcome.exit_code())
}

fn refuse_what_cannot_work(cli: &Cli, options: &terraform::Options, writes: bool) -> Result<()> {
    let narrowing = NARROWING.iter().find(|name| options.last(name).is_some());
    if let Some(name) = narrowing.or(OTHER_MODES.iter().find(|name| options.is_on(name))) {
        bail!("only a plan of the whole configuration proves an edit: leave out -{name}");
    }
    ensure!(
        !terraform::runs_remotely(cli.folder()),
        "this backend plans on a server, where an edit cannot be tried: \
         `tf-unknowns explain` prints the edits untried"
    );
    ensure!(
        !(writes && cli.is_under_terragrunt()),
        "Terragrunt plans a copy of the source, in which an edit would not last: \
         leave out --write, and apply the diff to the unit's source"
    );
    Ok(())
}

fn last_words(outcome: &Outcome, cli: &Cli, has_written: bool) -> String {
    let mut text = match (outcome.files.is_empty(), has_written) {
        (true, _) if outcome.exit_code() == 0 => "No unknown value is in the way of this plan.\n",
        (true, _) => "Nothing is edited.\n",
        (false, true) => "The edits are written.\n",
        (false, false) if cli.is_under_terragrunt() => "",
        (false, false) => "Nothing is written: pass --write to make these edits.\n",
    }
    .to_owned();
    if outcome.made.iter().any(|made| made.proposal.needs_init) {
        text += &format!("They need the `value` provider, so run `{} init` next.\n", cli.name());
    }
    text
}
