//! `tf-unknowns` against a real CLI.

mod case;
mod conduct;
mod exactness;
mod fix;
mod gates;
mod generator;
mod paste;
mod probe;
mod project;
mod review;
mod staging;
mod suite;

use std::process::ExitCode;

use anyhow::Result;
use suite::Suite;

fn main() -> Result<ExitCode> {
    let mut suite = Suite::new()?;
    case::add_all(&mut suite)?;
    suite.add_scenarios(conduct::SCENARIOS);
    suite.add_scenarios(exactness::SCENARIOS);
    review::add_all(&mut suite)?;
    suite.add_scenarios(gates::SCENARIOS);
    suite.add_scenarios(probe::SCENARIOS);
    fix::add_all(&mut suite)?;
    staging::add_all(&mut suite)?;
    Ok(suite.run())
}
