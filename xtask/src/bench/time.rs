//! Our time provider against hashicorp/time.

use std::path::Path;

use anyhow::Result;

use super::comparison::{apply, ours_and_go, plan, print_seconds, start_up};
use super::{Subject, medians};

const ROTATIONS: &str = r#"resource "time_rotating" "r" {
  count         = 1000
  rotation_days = 30
}"#;

/// Prints one table of start-up, plans and applies.
pub fn report(ours: &Subject, go_binary: &Path, rounds: usize) -> Result<()> {
    start_up(ours, go_binary)?;
    let projects = ours_and_go(&ours.sandbox, "time", ROTATIONS)?;
    print_seconds("Plan of 1,000 `time_rotating`", medians(rounds, &projects, plan)?);
    print_seconds("Apply of 1,000 `time_rotating`", medians(rounds.div_ceil(3), &projects, apply)?);
    print_seconds("Second plan of 1,000 `time_rotating`", medians(rounds, &projects, plan)?);
    Ok(())
}
