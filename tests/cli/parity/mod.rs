//! Our `null`, `random` and `time` beside HashiCorp's binaries. Each case of `tests/parity/PROVIDER.yaml`
//! runs on both, and whatever a user could notice has to be the same.

mod case;
mod facts;
mod side;
mod switching;
mod tables;

use std::fs;
use std::sync::Arc;

use acceptance::Needs;
use anyhow::{Context, Result};
use case::File;
use side::Maker;

use crate::suite::{Suite, stem, tests_in};

pub fn add_to(suite: &mut Suite) -> Result<()> {
    for path in tests_in("tests/parity")? {
        let provider = stem(&path);
        let File { leeway, cases } =
            File::read(&fs::read_to_string(&path)?).with_context(|| path.display().to_string())?;
        let leeway = Arc::new(leeway);
        for (name, case) in cases {
            let provider = provider.clone();
            let leeway = Arc::clone(&leeway);
            suite.add_comparison(
                &format!("parity::{provider}::{name}"),
                case.needs,
                move |sandbox| case.run(sandbox, &provider, &leeway),
            );
        }
        let name = format!("parity::{provider}::the_schemas_are_the_same");
        suite.add_comparison(&name, Needs::NOTHING, move |sandbox| {
            let theirs = side::schema(sandbox, &provider, Maker::HashiCorp)?;
            assert_eq!(theirs, side::schema(sandbox, &provider, Maker::Us)?);
            Ok(())
        });
    }
    for scenario in switching::SCENARIOS {
        suite.add_comparison(scenario.name(), scenario.needs, scenario.test);
    }
    Ok(())
}
