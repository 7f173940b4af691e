//! The list of tests. Nothing is built or fetched until a test that needs it starts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::{CommandFactory, FromArgMatches};
use libtest_mimic::{Arguments, Trial};
use testbed::cli::Cli;
use testbed::conda;
use testbed::files;
use testbed::sandbox::Sandbox;

use crate::lazy_sandbox::LazySandbox;
use crate::pages::PageCase;
use crate::{Case, Needs, Way, live, pages, root};

/// A test that is written in Rust.
pub struct Scenario {
    pub path: &'static str,
    pub needs: Needs,
    pub test: fn(&Sandbox) -> Result<()>,
}

/// Lists functions as `SCENARIOS`, each with `@ Needs::version(1, 8)` if it needs that version.
#[macro_export]
macro_rules! scenarios {
    (@needs) => { $crate::Needs::NOTHING };
    (@needs $needs:expr) => { $needs };
    ($($test:ident $(@ $needs:expr)?),* $(,)?) => {
        pub const SCENARIOS: &[$crate::suite::Scenario] = &[$($crate::suite::Scenario {
            path: concat!(module_path!(), "::", stringify!($test)),
            needs: $crate::scenarios!(@needs $($needs)?),
            test: $test,
        }),*];
    };
}

pub struct Suite {
    cli: Cli,
    /// The sandbox that has our providers alone.
    sandbox: Arc<LazySandbox>,
    sandbox_with_go: Arc<LazySandbox>,
    trials: Vec<Trial>,
}

impl Suite {
    /// Runs the cases of `tests/cases`, the examples of the schema files, and what `add_more` adds.
    /// It is the whole `main` of a test target that has `harness = false`.
    pub fn main(add_more: impl FnOnce(&mut Self) -> Result<()>) -> ExitCode {
        match Self::found().and_then(|mut suite| add_more(&mut suite).map(|()| suite)) {
            Ok(suite) => run(suite.trials),
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::FAILURE
            }
        }
    }

    fn found() -> Result<Self> {
        let cli = Cli::find(root())?;
        eprintln!("Testing with {cli}");
        let mut suite = Self::new(cli);
        suite.add_case_files()?;
        for PageCase { name, case, cannot_run } in pages::cases() {
            match cannot_run {
                None => suite.add_case(&name, case),
                Some(reason) => suite.add_ignored_case(&name, reason, case),
            }
        }
        Ok(suite)
    }

    fn new(cli: Cli) -> Self {
        Self {
            sandbox: LazySandbox::new(&cli, &[]),
            sandbox_with_go: LazySandbox::new(
                &cli,
                &[conda::GO_NULL, conda::GO_RANDOM, conda::GO_TIME],
            ),
            cli,
            trials: Vec::new(),
        }
    }

    pub fn add(
        &mut self,
        name: &str,
        needs: Needs,
        test: impl FnOnce(&Sandbox) -> Result<()> + Send + 'static,
    ) {
        self.trials.push(trial(name, needs.unmet_by(&self.cli), &self.sandbox, test));
    }

    /// Adds a test for each of the case's ways. The one with plain applies is named `… (plain)`.
    pub fn add_case(&mut self, name: &str, case: Case) {
        for way in case.ways() {
            let name = match way {
                Way::SavedPlan => name.to_owned(),
                Way::PlainApply => format!("{name} (plain)"),
            };
            let case = case.clone();
            let obstacle = if case.reaches_service() && !live::is_asked_for() {
                Some(format!("needs {}=1", live::SWITCH))
            } else {
                case.needs.unmet_by(&self.cli)
            };
            let test = move |sandbox: &Sandbox| case.run(sandbox, way);
            self.trials.push(trial(&name, obstacle, &self.sandbox, test));
        }
    }

    /// A case that runs only when `--ignored` asks for it.
    pub fn add_ignored_case(&mut self, name: &str, reason: &str, case: Case) {
        let obstacle = Some(reason.to_owned());
        let test = move |sandbox: &Sandbox| case.run(sandbox, Way::SavedPlan);
        self.trials.push(trial(name, obstacle, &self.sandbox, test));
    }

    fn add_case_files(&mut self) -> Result<()> {
        for file in tests_in("tests/cases")? {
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

/// Runs those of the tests that the command line selects.
pub fn run(mut trials: Vec<Trial>) -> ExitCode {
    let (mut arguments, filters) = command_line();
    // A CLI spends part of each command waiting for its providers to start and end.
    let cores = thread::available_parallelism().map_or(1, usize::from);
    arguments.test_threads.get_or_insert(cores + 1);
    let is_match = |name: &str, filter: &str| {
        if arguments.exact { name == filter } else { name.contains(filter) }
    };
    if !filters.is_empty() {
        trials.retain(|trial| filters.iter().any(|filter| is_match(trial.name(), filter)));
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}

/// The options of a run, and its filters of names. libtest-mimic by itself takes only one.
fn command_line() -> (Arguments, Vec<String>) {
    let mut matches = Arguments::command()
        .mut_arg("filter", |filter| filter.num_args(1..).action(clap::ArgAction::Append))
        .get_matches();
    let filters = matches.remove_many("filter").into_iter().flatten().collect();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    (arguments, filters)
}

/// What a folder of the repository holds. If it were allowed to be missing, its tests would pass unrun.
pub fn tests_in(folder: &str) -> Result<Vec<PathBuf>> {
    let entries = files::entries(&root().join(folder))?;
    ensure!(!entries.is_empty(), "{folder} is missing or empty, so its tests cannot run");
    Ok(entries)
}

pub fn read_cases(file: &Path) -> Result<BTreeMap<String, Case>> {
    Case::read(&fs::read_to_string(file)?).with_context(|| file.display().to_string())
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A test in a sandbox. One that cannot run here is ignored, with the obstacle after its name.
fn trial(
    name: &str,
    obstacle: Option<String>,
    sandbox: &Arc<LazySandbox>,
    test: impl FnOnce(&Sandbox) -> Result<()> + Send + 'static,
) -> Trial {
    let sandbox = Arc::clone(sandbox);
    let run = move || {
        live::check_not_interrupted()
            .and_then(|()| test(sandbox.get()?))
            .map_err(|error| format!("{error:#}").into())
    };
    match obstacle {
        None => Trial::test(name, run),
        Some(obstacle) => Trial::test(format!("{name} ({obstacle})"), run).with_ignored_flag(true),
    }
}
