//! Our random provider against hashicorp/random.

use std::path::Path;

use anyhow::Result;

use super::comparison::{apply, ours_and_go, plan, print_seconds, start_up};
use super::{Subject, medians};

const IDS: &str = r#"resource "random_id" "r" {
  count       = 1000
  byte_length = 8
}"#;

/// A configuration of 100 passwords. Most of the time to apply them is bcrypt's.
const PASSWORDS: &str = r#"resource "random_password" "r" {
  count  = 100
  length = 32
}"#;

/// Prints one table of start-up, plans and applies.
pub fn report(ours: &Subject, go_binary: &Path, rounds: usize) -> Result<()> {
    start_up(ours, go_binary)?;
    let plans = medians(rounds, &ours_and_go(&ours.sandbox, "random", IDS)?, plan)?;
    print_seconds("Plan of 1,000 `random_id`", plans);
    let applies =
        medians(rounds.div_ceil(3), &ours_and_go(&ours.sandbox, "random", PASSWORDS)?, apply)?;
    print_seconds("Apply of 100 `random_password`", applies);
    Ok(())
}
