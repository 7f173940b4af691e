//! The list of tests. Nothing is built or fetched until a test that needs it starts.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use acceptance::{Case, Needs, Way, root};
use anyhow::{Context, Result, anyhow};
use libtest_mimic::{Arguments, Trial};
use testbed::cli::Cli;
use testbed::conda::{self, Package};
use testbed::files;
use testbed::sandbox::Sandbox;

/// A test that is written in Rust.
pub struct Scenario {
    pub path: &'static str,
    pub needs: Needs,
    pub test: fn(&Sandbox) -> Result<()>,
}

/// Lists functions as `SCENARIOS`, each with `@ Needs::version(1, 8)` if it needs that version.
macro_rules! scenarios {
    (@needs) => { acceptance::Needs::NOTHING };
    (@needs $needs:expr) => { $needs };
    ($($test:ident $(@ $needs:expr)?),* $(,)?) => {
        pub const SCENARIOS: &[crate::suite::Scenario] = &[$(crate::suite::Scenario {
            path: concat!(module_path!(), "::", stringify!($test)),
            needs: crate::scenarios!(@needs $($needs)?),
            test: $test,
        }),*];
    };
}
pub(crate) use scenarios;

pub struct Suite {
    cli: Cli,
    /// Has our providers alone.
    sandbox: Arc<LazySandbox>,
    sandbox_with_go: Arc<LazySandbox>,
    trials: Vec<Trial>,
}

impl Suite {
    pub fn new(cli: Cli) -> Self {
        Self {
            sandbox: LazySandbox::new(&cli, &[]),
            sandbox_with_go: LazySandbox::new(&cli, &[conda::GO_NULL, conda::GO_RANDOM]),
            cli,
            trials: Vec::new(),
        }
    }

    pub fn run(self, arguments: &Arguments) -> ExitCode {
        libtest_mimic::run(arguments, self.trials).exit_code()
    }

    pub fn add(
        &mut self,
        name: &str,
        needs: Needs,
        test: impl FnOnce(&Sandbox) -> Result<()> + Send + 'static,
    ) {
        self.trials.push(trial(name, needs.unmet_by(&self.cli), &self.sandbox, test));
    }

    /// One test with saved plans, and one, named `… (plain)`, with plain applies.
    pub fn add_case(&mut self, name: &str, case: Case) {
        for way in case.ways() {
            let name = match way {
                Way::SavedPlan => name.to_owned(),
                Way::PlainApply => format!("{name} (plain)"),
            };
            let case = case.clone();
            self.add(&name, case.needs, move |sandbox| case.run(sandbox, way));
        }
    }

    /// A case that runs only when `--ignored` asks for it.
    pub fn add_ignored_case(&mut self, name: &str, reason: &str, case: Case) {
        let obstacle = Some(reason.to_owned());
        let test = move |sandbox: &Sandbox| case.run(sandbox, Way::SavedPlan);
        self.trials.push(trial(name, obstacle, &self.sandbox, test));
    }

    pub fn add_case_files(&mut self) -> Result<()> {
        for file in files::entries(&root().join("tests/cases"))? {
            for (name, case) in read_cases(&file)? {
                self.add_case(&format!("{}::{name}", stem(&file)), case);
            }
        }
        Ok(())
    }

    pub fn add_scenarios(&mut self, scenarios: &[Scenario]) {
        for scenario in scenarios {
            self.add(scenario.name(), scenario.needs, scenario.test);
        }
    }

    /// A test whose sandbox also has HashiCorp's providers, from conda-forge.
    pub fn add_comparison(
        &mut self,
        name: &str,
        needs: Needs,
        test: impl FnOnce(&Sandbox) -> Result<()> + Send + 'static,
    ) {
        let obstacle = if conda::is_available() {
            needs.unmet_by(&self.cli)
        } else {
            Some("needs micromamba or conda".to_owned())
        };
        self.trials.push(trial(name, obstacle, &self.sandbox_with_go, test));
    }
}

impl Scenario {
    pub fn name(&self) -> &'static str {
        self.path.trim_start_matches("cli::")
    }
}

pub fn read_cases(file: &Path) -> Result<BTreeMap<String, Case>> {
    Case::read(&fs::read_to_string(file)?).with_context(|| file.display().to_string())
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A test that cannot run here is listed as ignored, with the obstacle after its name.
fn trial(
    name: &str,
    obstacle: Option<String>,
    sandbox: &Arc<LazySandbox>,
    test: impl FnOnce(&Sandbox) -> Result<()> + Send + 'static,
) -> Trial {
    let sandbox = Arc::clone(sandbox);
    let run = move || sandbox.get().and_then(test).map_err(|error| format!("{error:#}").into());
    match obstacle {
        None => Trial::test(name, run),
        Some(obstacle) => Trial::test(format!("{name} ({obstacle})"), run).with_ignored_flag(true),
    }
}

/// A sandbox that is made when the first test asks for it.
struct LazySandbox {
    cli: Cli,
    other_providers: Vec<Package>,
    made: OnceLock<Result<Sandbox>>,
}

impl LazySandbox {
    fn new(cli: &Cli, other_providers: &[Package]) -> Arc<Self> {
        let other_providers = other_providers.to_vec();
        Arc::new(Self { cli: cli.clone(), other_providers, made: OnceLock::new() })
    }

    fn get(&self) -> Result<&Sandbox> {
        let made = self.made.get_or_init(|| self.make());
        made.as_ref().map_err(|error| anyhow!("there is no sandbox: {error:#}"))
    }

    fn make(&self) -> Result<Sandbox> {
        let mut mirrors = Vec::new();
        for provider in &self.other_providers {
            mirrors.push(provider.mirror(root())?);
        }
        Sandbox::new(self.cli.clone(), acceptance::binaries(), &mirrors)
    }
}
