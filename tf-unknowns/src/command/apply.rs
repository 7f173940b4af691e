//! `tf-unknowns apply`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use clap::Args;

use super::{print, stages};
use crate::cli::interrupt;
use crate::staging::{Extent, Planner, Stage, Verb, wording};

#[derive(Args)]
pub struct Options {
    /// Apply each stage without asking
    #[arg(long)]
    auto_approve: bool,
    #[command(flatten)]
    staging: stages::Options,
}

pub fn run(options: &Options) -> Result<u8> {
    let mut planner = stages::planner(&options.staging, Verb::Apply)?;
    match apply_all(&mut planner, options.auto_approve) {
        Ok(()) => {
            print(&wording::finished(&planner))?;
            Ok(0)
        }
        Err(error) => {
            eprint!("error: {error:#}\n{}", wording::unfinished(&planner));
            Ok(1)
        }
    }
}

fn apply_all(planner: &mut Planner, is_approved: bool) -> Result<()> {
    loop {
        interrupt::say_on_interrupt(format!(
            "\nerror: interrupted\n{}",
            wording::unfinished(planner)
        ));
        let stage = stages::next(planner)?;
        let title = format!("Stage {}", planner.history.applied.len() + 1);
        stages::show(planner, &stage, &title)?;
        if !is_approved {
            if stage.has_nothing_to_do && stage.memories.is_empty() {
                return Ok(());
            }
            ask(&stage)?;
        }
        planner.apply(&stage)?;
        if stage.extent == Extent::Whole {
            if !planner.is_last_known_behind(&stage)? {
                return Ok(());
            }
            print("\nlast_known needs another apply.\n")?;
        }
    }
}

/// An answer from a pipe was written before its plan was seen, so it does not count.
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
