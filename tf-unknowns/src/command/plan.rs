//! `tf-unknowns plan`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::{print, stages};
use crate::staging::{Extent, Stop, Verb, wording};

const MORE_WILL_FOLLOW: u8 = 2;

#[derive(Args)]
pub struct Options {
    /// Where to save the plan, which holds secrets. -out=FILE works too
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    staging: stages::Options,
}

pub fn run(options: &Options) -> Result<u8> {
    let planner = stages::planner(&options.staging, Verb::Plan)?;
    let stage = stages::next(&planner)?;
    // Nothing here would remember them until the next run.
    ensure!(stage.owed.is_empty(), "{}", Stop::LosesTrigger(stage.owed));
    stages::show(&planner, &stage, "Next stage")?;
    fs::copy(stage.file.path(), &options.out)
        .with_context(|| format!("cannot write {}", options.out.display()))?;
    let is_last = stage.extent == Extent::Whole && stage.memories.is_empty();
    print(&wording::saved(&planner, &stage, &options.out, is_last))?;
    Ok(if is_last { 0 } else { MORE_WILL_FOLLOW })
}
