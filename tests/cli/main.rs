//! Every test that needs a real CLI. `TF_ACC_TERRAFORM_PATH` chooses it.
//!
//! Nobody lists the cases of `tests/cases`, the examples of the schema files and of `examples/`, or
//! the `terraform test` files: they are found here. What data cannot say is a function in a module below.

#[cfg(unix)]
mod faults;
mod null_parity;
mod saved_plans;
mod shipping;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use acceptance::{Case, Needs, Project, Step, root};
use anyhow::{Context, Result, ensure};
use codegen::model::Example;
use libtest_mimic::{Arguments, Trial};
use xtask::cli::Cli;
use xtask::sandbox::Sandbox;
use xtask::{conda, repository};

/// A test's name, the CLI versions that it needs, and the test.
type Scenario = (&'static str, &'static str, fn(&Sandbox) -> Result<()>);

/// Lists functions as scenarios, each with `@ "1.8"` if it needs that version.
macro_rules! scenarios {
    ($($test:ident $(@ $needs:literal)?),* $(,)?) => {
        pub const SCENARIOS: &[crate::Scenario] =
            &[$((concat!(module_path!(), "::", stringify!($test)), concat!("" $(, $needs)?), $test)),*];
    };
}
use scenarios;

fn main() -> Result<ExitCode> {
    let cli = Cli::find(root())?;
    eprintln!("Testing with {cli}");
    let go_null = conda::is_available().then(|| conda::go_null_mirror(root())).transpose()?;
    let mut suite = Suite {
        sandbox: Arc::new(Sandbox::new(cli, acceptance::binaries(), go_null.as_slice())?),
        trials: Vec::new(),
    };
    suite.add_cases()?;
    suite.add_page_examples()?;
    suite.add_folders()?;
    #[cfg(unix)]
    suite.add_scenarios(faults::SCENARIOS, None);
    suite.add_scenarios(saved_plans::SCENARIOS, None);
    suite.add_scenarios(shipping::SCENARIOS, None);
    suite.add_scenarios(
        null_parity::SCENARIOS,
        go_null.is_none().then_some("needs micromamba or conda"),
    );
    Ok(libtest_mimic::run(&Arguments::from_args(), suite.trials).exit_code())
}

struct Suite {
    sandbox: Arc<Sandbox>,
    trials: Vec<Trial>,
}

impl Suite {
    fn add_cases(&mut self) -> Result<()> {
        for file in repository::entries(&root().join("tests/cases"))? {
            let cases = Case::read(&std::fs::read_to_string(&file)?)
                .with_context(|| file.display().to_string())?;
            cases
                .into_iter()
                .for_each(|(name, case)| self.add_case(format!("{}::{name}", stem(&file)), case));
        }
        Ok(())
    }

    fn add_page_examples(&mut self) -> Result<()> {
        for provider in codegen::load(root())? {
            for header in provider.headers() {
                for (number, example) in (1..).zip(&header.examples) {
                    let name = format!(
                        "page::{}::{} {} #{number}",
                        provider.name, header.kind, header.full_name
                    );
                    self.add_case(name, case_of(example));
                }
            }
        }
        Ok(())
    }

    /// `tests/cases/examples.yaml` says what each example does. Here each only has to run.
    fn add_folders(&mut self) -> Result<()> {
        for parent in ["examples", "modules"] {
            for folder in repository::entries(&root().join(parent))? {
                let name = stem(&folder);
                let files =
                    [repository::entries(&folder)?, repository::entries(&folder.join("tests"))?]
                        .concat();
                if files.iter().any(|file| file.to_string_lossy().ends_with(".tftest.hcl")) {
                    let (unmet, folder) = (
                        Needs("1.8".into()).unmet_by(&self.sandbox.cli),
                        format!("{parent}/{name}"),
                    );
                    self.add(format!("terraform test::{folder}"), unmet, move |sandbox| {
                        terraform_test(sandbox, &folder)
                    });
                }
                if parent == "examples" {
                    let config = std::fs::read_to_string(folder.join("main.tf"))?;
                    let needs = Needs(if config.contains("/modules/") { "1.8" } else { "" }.into());
                    self.add(
                        format!("folder::{name}"),
                        needs.unmet_by(&self.sandbox.cli),
                        move |sandbox| runs(sandbox, &folder),
                    );
                }
            }
        }
        Ok(())
    }

    fn add_scenarios(&mut self, scenarios: &[Scenario], lacking: Option<&str>) {
        for (name, needs, test) in scenarios {
            let unmet = lacking
                .map(str::to_owned)
                .or_else(|| Needs(needs.to_string()).unmet_by(&self.sandbox.cli));
            self.add(name.trim_start_matches("cli::").to_owned(), unmet, *test);
        }
    }

    fn add_case(&mut self, name: String, case: Case) {
        self.add(name, case.needs.unmet_by(&self.sandbox.cli), move |sandbox| case.run(sandbox));
    }

    /// A test that cannot run here is listed as ignored, with what it needs after its name.
    fn add(
        &mut self,
        name: String,
        unmet: Option<String>,
        test: impl FnOnce(&Sandbox) -> Result<()> + Send + 'static,
    ) {
        let sandbox = self.sandbox.clone();
        let name = unmet.iter().fold(name, |name, unmet| format!("{name} ({unmet})"));
        let trial =
            Trial::test(name, move || test(&sandbox).map_err(|error| format!("{error:#}").into()));
        self.trials.push(trial.with_ignored_flag(unmet.is_some()));
    }
}

fn case_of(example: &Example) -> Case {
    let step = Step {
        validate: true,
        warnings: example.warning.iter().cloned().collect(),
        unknown: vec!["*".into()],
        outputs: example
            .outputs
            .iter()
            .map(|(name, text)| (name.clone(), text.as_str().into()))
            .collect(),
        unsettled: !example.settles,
        counts_proposer: true,
        ..Step::default()
    };
    let needs =
        Needs(example.min_cli.map(|(major, minor)| format!("{major}.{minor}")).unwrap_or_default());
    Case { needs, config: Some(example.config.clone()), example: None, steps: vec![step] }
}

fn runs(sandbox: &Sandbox, folder: &Path) -> Result<()> {
    let project = Project::empty(sandbox)?;
    repository::copy_tree(folder, &project.path(""))?;
    project.run(&["init"])?;
    project.attempt("validate", &[])?.passed(&[])?;
    project.run(&["fmt", "-check"])?;
    project
        .attempt("apply", &["-auto-approve"])?
        .passed(&["Another apply is needed".into()])
        .map(drop)
}

fn terraform_test(sandbox: &Sandbox, folder: &str) -> Result<()> {
    let project = Project::empty(sandbox)?;
    repository::copy_tree(&root().join(folder), &project.path(&format!("../../{folder}")))?;
    let run = |verb| project.run(&[&format!("-chdir=../../{folder}"), verb, "-no-color"]);
    run("init")?;
    let printed = run("test")?;
    let mut warnings = printed.lines().filter(|line| line.starts_with("Warning:"));
    ensure!(warnings.all(|line| line.ends_with("Another apply is needed")), "{printed}");
    ensure!(printed.contains("Success!") && !printed.contains(" 0 passed"), "{printed}");
    Ok(())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
