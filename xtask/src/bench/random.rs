//! Our random provider against hashicorp/random.

use std::path::Path;

use anyhow::Result;
use testbed::sandbox::Sandbox;

use super::comparison::{apply, plan, start_up};
use super::{Project, Subject, medians};

const GO_SOURCE: &str = "registry.terraform.io/hashicorp/random";

const IDS: &str = r#"resource "random_id" "r" {
  count       = 1000
  byte_length = 8
}"#;

/// Most of their time is bcrypt's.
const PASSWORDS: &str = r#"resource "random_password" "r" {
  count  = 100
  length = 32
}"#;

/// Prints one table.
pub fn report(ours: &Subject, go_binary: &Path, rounds: usize) -> Result<()> {
    start_up(ours, go_binary)?;
    let plans = medians(rounds, &contenders(&ours.sandbox, IDS)?, plan)?;
    print_row("Plan of 1,000 `random_id`", plans);
    let applies = medians(rounds.div_ceil(3), &contenders(&ours.sandbox, PASSWORDS)?, apply)?;
    print_row("Apply of 100 `random_password`", applies);
    Ok(())
}

fn contenders<'a>(sandbox: &'a Sandbox, resources: &str) -> Result<[Project<'a>; 2]> {
    let ours = codegen::model::required_providers("random") + resources;
    let go = ours.replace(&provider_address::of("random"), GO_SOURCE);
    Ok([Project::new(sandbox, &ours)?, Project::new(sandbox, &go)?])
}

fn print_row(measure: &str, [ours, go]: [f64; 2]) {
    println!("| {measure} | {ours:.2} s | {go:.2} s | {:.3} |", ours / go);
}
