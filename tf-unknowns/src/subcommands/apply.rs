//! `tf-unknowns apply`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::console::print;
use super::{review, stages};
use crate::staging::{Extent, Planner, Stage, Verb, changed_files, wording};
use crate::terraform::interrupt;

#[derive(Args)]
pub struct Arguments {
    /// Apply each stage without asking
    #[arg(long)]
    auto_approve: bool,
    #[command(flatten)]
    staging: stages::Arguments,
}

pub fn run(options: &Arguments) -> Result<u8> {
    stages::with_planner(&options.staging, Verb::Apply, |planner| {
        match apply_all(planner, options.auto_approve) {
            Ok(()) => {
                print(&wording::finished(planner))?;
                Ok(0)
            }
            Err(error) => {
                eprint!("error: {error:#}\n{}", wording::unfinished(planner));
                Ok(1)
            }
        }
    })
}

fn apply_all(planner: &mut Planner, is_approved: bool) -> Result<()> {
    loop {
        let last_words = format!("\nerror: interrupted\n{}", wording::unfinished(planner));
        interrupt::say_on_interrupt(last_words);
        let stage = stages::next(planner)?;
        if let Some(blocked) = &stage.blocked
            && !is_approved
            && planner.history.applied.is_empty()
        {
            let options = planner.options.for_plan(&Extent::Whole);
            let preview = review::preview(planner.cli, &planner.configuration, blocked, &options)?;
            print(&format!("\nA preview of all the stages together:\n\n{preview}"))?;
        }
        stages::show(&stage, &format!("Stage {}", planner.history.applied.len() + 1))?;
        if !is_approved {
            if planner.is_last(&stage)
                && stage.plan.is_empty
                && planner.options.special_mode().is_none()
            {
                return Ok(());
            }
            ask(&stage)?;
        }
        if let Some(errors) = planner.apply(&stage)? {
            bail!("the apply failed{}", changed_files::hint(&errors, &planner.configuration));
        }
        if planner.is_finished_by(&stage)? {
            return Ok(());
        }
        if stage.extent == Extent::Whole {
            print("\nlast_known, or a change that the CLI has put off, needs another apply.\n")?;
        }
    }
}

/// Asks on the terminal whether to apply a stage, and fails unless the answer is yes. An answer
/// from a pipe was written before its plan was seen, so it does not count.
fn ask(stage: &Stage) -> Result<()> {
    ensure!(
        io::stdin().is_terminal(),
        "there is no terminal to ask for a yes: pass --auto-approve, or review each stage with \
         `tf-unknowns plan -out=FILE`"
    );
    let what = if stage.extent == Extent::Whole { "this plan" } else { "this stage" };
    print(&format!("\nApply {what}? Only 'yes' approves it: "))?;
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    ensure!(answer.trim() == "yes", "{what} was not approved");
    Ok(())
}
