//! Every test that needs a real CLI. `TF_ACC_TERRAFORM_PATH` chooses it.
//!
//! Nobody lists the cases of `tests/cases`, the examples of the schema files and of `examples/`, or
//! the `terraform test` files: they are found. What data cannot say is a function in a module below.

#[cfg(unix)]
mod faults;
mod folders;
mod harness;
#[cfg(unix)]
mod interrupted_wait;
mod module_model;
mod modules;
mod pages;
mod parity;
mod random_secrets;
mod saved_plans;
#[cfg(unix)]
mod shipping;
mod suite;

use std::process::ExitCode;

use acceptance::root;
use anyhow::Result;
use libtest_mimic::Arguments;
use suite::{Suite, scenarios};
use testbed::cli::Cli;

fn main() -> Result<ExitCode> {
    let arguments = Arguments::from_args();
    let cli = Cli::find(root())?;
    eprintln!("Testing with {cli}");

    let mut suite = Suite::new(cli);
    suite.add_case_files()?;
    pages::add_to(&mut suite)?;
    folders::add_to(&mut suite)?;
    harness::add_to(&mut suite)?;
    #[cfg(unix)]
    suite.add_scenarios(faults::SCENARIOS);
    #[cfg(unix)]
    suite.add_scenarios(interrupted_wait::SCENARIOS);
    suite.add_scenarios(module_model::SCENARIOS);
    suite.add_scenarios(modules::SCENARIOS);
    suite.add_scenarios(random_secrets::SCENARIOS);
    suite.add_scenarios(saved_plans::SCENARIOS);
    #[cfg(unix)]
    shipping::add_to(&mut suite);
    parity::add_to(&mut suite)?;
    Ok(suite.run(&arguments))
}
