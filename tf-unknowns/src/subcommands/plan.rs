//! `tf-unknowns plan`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::console::print;
use super::stages;
use crate::staging::{Verb, wording};

const MORE_WILL_FOLLOW: u8 = 2;

#[derive(Args)]
pub struct Arguments {
    /// Where to save the plan, which holds secrets. -out=FILE works too
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    staging: stages::Arguments,
}

pub fn run(options: &Arguments) -> Result<u8> {
    stages::with_planner(&options.staging, Verb::Plan, |planner| {
        let stage = stages::next(planner)?;
        stages::show(&stage, "Next stage")?;
        fs::copy(stage.file.path(), &options.out)
            .with_context(|| format!("cannot write {}", options.out.display()))?;
        // Terragrunt looks for a relative path in its cache.
        let file = match planner.cli.is_under_terragrunt() {
            true => std::path::absolute(&options.out)?,
            false => options.out.clone(),
        };
        print(&wording::saved(planner, &stage, &file))?;
        Ok(if planner.is_last(&stage) { 0 } else { MORE_WILL_FOLLOW })
    })
}
