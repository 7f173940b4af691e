//! The list of tests. The providers are built only if a test that needs them starts.

use std::env;
use std::ops::Range;
use std::process::ExitCode;

use acceptance::suite::Scenario;
use acceptance::{Needs, root};
use anyhow::{Result, ensure};
use libtest_mimic::Trial;
use testbed::cargo::Binary;
use testbed::cli::{Cli, Version};
use testbed::sandbox::Sandbox;

/// The CLIs that have `terraform_data`, save a plan that fails, and refine unknowns.
pub const RECENT: Needs = Needs::each(Version::new(1, 8), Version::new(1, 7));

/// The seeds of a random test: `usual` many, or as many as `UNKNOWNS_SEEDS` says.
pub fn seeds(usual: u64) -> Result<Range<u64>> {
    let count = env::var("UNKNOWNS_SEEDS").map_or(Ok(usual), |count| count.parse())?;
    ensure!(count > 0, "with no seed, the test would prove nothing");
    Ok(0..count)
}

pub struct Suite {
    cli: Cli,
    trials: Vec<Trial>,
}

#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Providers {
    #[default]
    BuiltIn,
    Ours,
}

impl Suite {
    pub fn new() -> Result<Self> {
        let cli = Cli::find(root())?;
        eprintln!("Testing with {cli}");
        Ok(Self { cli, trials: Vec::new() })
    }

    pub fn add(
        &mut self,
        name: &str,
        needs: Needs,
        providers: Providers,
        test: impl FnOnce(&Sandbox) -> Result<()> + Send + 'static,
    ) {
        let cli = self.cli.clone();
        let run = move || {
            let is_used = |it: &&Binary| ["fixture", "value"].contains(&it.provider.as_str());
            let binaries = match providers {
                Providers::BuiltIn => Vec::new(),
                Providers::Ours => acceptance::binaries().iter().filter(is_used).cloned().collect(),
            };
            let sandbox = Sandbox::new(cli, &binaries, &[]);
            sandbox.and_then(|sandbox| test(&sandbox)).map_err(|error| format!("{error:#}").into())
        };
        self.trials.push(match needs.unmet_by(&self.cli) {
            None => Trial::test(name, run),
            Some(obstacle) => {
                Trial::test(format!("{name} ({obstacle})"), run).with_ignored_flag(true)
            }
        });
    }

    pub fn add_scenarios(&mut self, scenarios: &[Scenario]) {
        for scenario in scenarios {
            let name = scenario.path.trim_start_matches("unknowns::");
            self.add(name, scenario.needs, Providers::BuiltIn, scenario.test);
        }
    }

    pub fn run(self) -> ExitCode {
        acceptance::suite::run(self.trials)
    }
}
