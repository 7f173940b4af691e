//! Every test that needs a real CLI. `TF_ACC_TERRAFORM_PATH` chooses it.
//!
//! Nobody lists the cases of `tests/cases`, the examples of the schema files and of `examples/`, or
//! the `terraform test` files: they are found. What data cannot say is a function in a module below.

mod api;
#[cfg(unix)]
mod faults;
mod folders;
mod harness;
#[cfg(unix)]
mod interrupted_wait;
mod module_model;
mod modules;
mod parity;
mod random_secrets;
mod saved_plans;
#[cfg(unix)]
mod shipping;

use std::process::ExitCode;

use acceptance::scenarios;
use acceptance::suite::{self, Suite};
use anyhow::Result;

fn main() -> ExitCode {
    Suite::main(add_ours)
}

fn add_ours(suite: &mut Suite) -> Result<()> {
    api::add_to(suite);
    folders::add_to(suite)?;
    harness::add_to(suite)?;
    #[cfg(unix)]
    suite.add_scenarios(faults::SCENARIOS);
    #[cfg(unix)]
    suite.add_scenarios(interrupted_wait::SCENARIOS);
    suite.add_scenarios(module_model::SCENARIOS);
    suite.add_scenarios(modules::SCENARIOS);
    suite.add_scenarios(random_secrets::SCENARIOS);
    suite.add_scenarios(saved_plans::SCENARIOS);
    #[cfg(unix)]
    shipping::add_to(suite);
    parity::add_to(suite)
}
