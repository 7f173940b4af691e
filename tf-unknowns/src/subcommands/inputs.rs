//! `tf-unknowns inputs`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::console::{COULD_NOT_TELL, print};
use crate::inputs::{self, Input};
use crate::output::{json, markdown};
use crate::source::Gap;

#[derive(Args)]
pub struct Arguments {
    /// Print the answer as JSON instead of a Markdown table
    #[arg(long)]
    json: bool,
    /// Print only what is demanded beyond this saved --json answer, and fail if there is any
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    /// The module
    #[arg(default_value = ".")]
    folder: PathBuf,
}

pub fn run(options: &Arguments) -> Result<u8> {
    let mut answer = inputs::inputs(&options.folder)?;
    if let Some(file) = &options.check {
        let saved = read_saved(file).with_context(|| format!("cannot read {}", file.display()))?;
        answer.inputs = inputs::added_since(&saved, &answer.inputs);
    }
    let breaks_callers = options.check.is_some() && !answer.inputs.is_empty();
    print(&match &options.check {
        _ if options.json => json::inputs(&answer)?,
        Some(file) if !breaks_callers => {
            format!("Nothing more is demanded than in {}.\n", file.display())
        }
        _ => markdown::table(&answer.inputs),
    })?;
    answer.gaps.iter().for_each(|gap| eprintln!("warning: {gap}"));
    if breaks_callers {
        eprintln!("error: these demands are new, and break a caller who passes an unknown there");
        return Ok(2);
    }
    // A table can do without a module that was not downloaded, but a check cannot vouch for it.
    let is_fatal =
        |gap: &Gap| options.check.is_some() || !matches!(gap, Gap::Module { is_local: false, .. });
    Ok(if answer.gaps.iter().any(is_fatal) { COULD_NOT_TELL } else { 0 })
}

fn read_saved(file: &Path) -> Result<Vec<Input>> {
    json::saved_inputs(&fs::read_to_string(file)?)
}
