//! Cases as data, in `cases/`. Each step is one `tf-unknowns apply --auto-approve`.

use std::collections::BTreeMap;
use std::fs;

use acceptance::suite::{stem, tests_in};
use acceptance::{Needs, THRIFTY_GO, root};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use super::check_applies;
use crate::project::{Project, Run, items, text};
use crate::suite::{Providers, RECENT, Suite};

/// For `terraform_remote_state`, the one data source that needs no provider.
const OTHER_STATE: &str = r#"{ "version": 4, "terraform_version": "1.3.0", "serial": 1 }"#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    needs: Option<Needs>,
    #[serde(default)]
    providers: Vec<String>,
    steps: Vec<Step>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    /// Written first. `REPOSITORY` stands for the path of this one.
    files: BTreeMap<String, String>,
    /// Commands of the CLI, run next.
    before: Vec<String>,
    env: BTreeMap<String, String>,
    allow_destroy: bool,
    /// The plan options.
    with: Vec<String>,
    /// Run `tf-unknowns plan -out` instead.
    plan_only: bool,
    exit: i32,
    /// What each apply does. With none, the state must stay as it is. `null` leaves it open.
    #[serde(default = "no_applies")]
    applies: Option<Vec<String>>,
    says: Vec<String>,
    /// Whether `explain` prints a command for the first stage, which then has to be that stage.
    by_hand: Option<bool>,
    outputs: BTreeMap<String, Value>,
    /// After exit 0, a plan with the step's variables must be empty, unless this is set.
    leaves_changes: bool,
}

fn no_applies() -> Option<Vec<String>> {
    Some(Vec::new())
}

pub fn add_all(suite: &mut Suite) -> Result<()> {
    for file in tests_in("tf-unknowns/tests/unknowns/staging/cases")? {
        let cases: BTreeMap<String, Case> = serde_saphyr::from_str(&fs::read_to_string(&file)?)
            .with_context(|| file.display().to_string())?;
        for (name, case) in cases {
            let name = format!("staging::{}::{name}", stem(&file));
            let needs = case.needs.unwrap_or(RECENT);
            suite.add(&name, needs, Providers::BuiltIn, move |sandbox| case.run(sandbox));
        }
    }
    Ok(())
}

impl Case {
    fn run(&self, sandbox: &Sandbox) -> Result<()> {
        let binaries = self.providers.iter().map(|name| acceptance::binary(name).clone());
        let sandbox = Sandbox::new(sandbox.cli.clone(), &Vec::from_iter(binaries), &[])?;
        let project = Project::new(&sandbox, &[("other.state", OTHER_STATE)])?;
        for (number, step) in (1..).zip(&self.steps) {
            step.run(&project).with_context(|| format!("step {number}"))?;
        }
        Ok(())
    }
}

impl Step {
    fn run(&self, project: &Project) -> Result<()> {
        self.prepare(project)?;
        let state = || fs::read(project.file("terraform.tfstate")).unwrap_or_default();
        let state_before = state();

        let advised = self.by_hand.map(|it| self.advised_stage(project, it)).transpose()?;
        let mut command = project.command(if self.plan_only { "plan" } else { "apply" });
        command.arg(if self.plan_only { "-out=stage" } else { "--auto-approve" });
        command.args(self.allow_destroy.then_some("--allow-destroy"));
        command.args(["--", "-no-color"]).args(&self.with).envs(&self.env);
        let run = Run::of(&mut command)?.with_code(self.exit)?;
        let run = self.says.iter().chain(&advised).try_fold(run, |run, words| run.says(words))?;

        if let Some(applies) = &self.applies {
            check_applies(&run.stdout, applies)?;
            ensure!(!applies.is_empty() || state() == state_before, "the state has changed");
        }
        for (name, expected) in &self.outputs {
            let value: Value = serde_json::from_str(&project.cli(&["output", "-json", name])?)?;
            ensure!(value == *expected, "the output {name} is {value}");
        }
        if self.exit == 0 && !self.leaves_changes {
            let mut plan = project.sandbox.command(project.path());
            plan.envs(THRIFTY_GO).args(["plan", "-no-color", "-detailed-exitcode"]);
            plan.args(self.with.iter().filter(|option| option.starts_with("-var")));
            process::read(&mut plan).context("the next plan is not empty")?;
        }
        Ok(())
    }

    /// The heading of the first stage, from the targets in `explain`'s answer.
    fn advised_stage(&self, project: &Project, by_hand: bool) -> Result<String> {
        let mut command = project.command("explain");
        let answer = Run::of(command.args(["--json", "--"]).args(&self.with))?.json()?;
        let first = &answer["problems"][0]["remedy"];
        let mut remedies = [first].into_iter().chain(items(&first["alternatives"]));
        let staging = remedies.find(|it| it["kind"] == "staging").context("no staging remedy")?;
        ensure!(text(&staging["command"]).contains("-target") == by_hand, "{staging}");
        let targets: Vec<_> = items(&staging["targets"]).iter().map(text).collect();
        Ok(if by_hand { format!("Stage 1: {}\n", targets.join(", ")) } else { "Stage 1".into() })
    }

    fn prepare(&self, project: &Project) -> Result<()> {
        let repository = root().to_string_lossy().replace('\\', "/");
        for (name, text) in &self.files {
            files::write(&project.file(name), text.replace("REPOSITORY", &repository))?;
        }
        let needs_init = |text: &String| text.contains("module \"") || text.contains("providers");
        if self.files.values().any(needs_init) {
            let variables = self.with.iter().filter(|option| option.starts_with("-var="));
            project
                .cli(&Vec::from_iter(["init"].into_iter().chain(variables.map(String::as_str))))?;
        }
        for command in &self.before {
            project.cli(&Vec::from_iter(command.split(' ')))?;
        }
        Ok(())
    }
}
