//! Random runs of the modules, judged by the promises of their READMEs.
//!
//! [`values`] varies what the modules are given, and [`histories`] varies how the CLI is run. One
//! configuration holds many calls, so a few commands cover many histories. Set `MODEL_SEED` and
//! `MODEL_RUNS` for another or a longer test.

mod histories;
mod values;

use std::env;

use acceptance::Needs;
use anyhow::{Context, Result};
use fastrand::Rng;

use self::histories::any_history_spares_what_is_unchanged_and_converges;
use self::values::any_value_comes_through_as_promised;

crate::scenarios![
    any_value_comes_through_as_promised @ Needs::version(1, 8),
    any_history_spares_what_is_unchanged_and_converges @ Needs::version(1, 8),
];

fn seeded_rng() -> Result<Rng> {
    setting("MODEL_SEED", 1).map(Rng::with_seed)
}

fn runs(default: u64) -> Result<u64> {
    setting("MODEL_RUNS", default)
}

fn setting(variable: &str, default: u64) -> Result<u64> {
    match env::var(variable) {
        Ok(text) => text.parse().with_context(|| format!("{variable} is not a whole number")),
        Err(_) => Ok(default),
    }
}
