//! `tf-unknowns` against the CLI's commands that it stands for, and against its own size of input.

mod review;
mod sources;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use testbed::files;
use testbed::sandbox::Sandbox;

use super::{Project, medians};

const LAYERS: usize = 3;

/// The exit codes of a run that went as it should.
const PASSES: i32 = 0;
const PLAN_FAILS: i32 = 1;
const FINDS_PROBLEMS: i32 = 2;

type Contender<'a> = &'a dyn Fn() -> Result<f64>;

struct Bench<'a> {
    sandbox: &'a Sandbox,
    program: &'a Path,
    rounds: usize,
}

pub fn report(sandbox: &Sandbox, program: &Path, rounds: usize) -> Result<()> {
    let bench = Bench { sandbox, program, rounds };
    println!("| Measure | Against | Ours | That | Ratio |\n|---|---|--:|--:|--:|");
    bench.explain()?;
    bench.review()?;
    bench.inputs()?;
    bench.doubling_chain()?;
    bench.apply()
}

impl Bench<'_> {
    fn explain(&self) -> Result<()> {
        let project = Project::new(self.sandbox, &sources::resources(1_000))?;
        let by_hand = || {
            let plan =
                seconds(self.cli(&project).args(["plan", "-json", "-out=plan"]), PLAN_FAILS)?;
            Ok(plan + seconds(self.cli(&project).args(["show", "-json", "plan"]), PASSES)?)
        };
        let ours = || self.explain_seconds(&project);
        self.compare("`explain` of 1,000 resources", "`plan` and `show -json`", [&ours, &by_hand])?;

        let tenth = Project::new(self.sandbox, &sources::resources(100))?;
        self.compare("The same", "100 resources", [&ours, &|| self.explain_seconds(&tenth)])
    }

    fn inputs(&self) -> Result<()> {
        let large = Project::new(self.sandbox, &sources::module(2_000))?;
        let ours = || self.inputs_seconds(&large);
        let fmt = || seconds(self.cli(&large).args(["fmt", "-check", "-recursive"]), PASSES);
        self.compare("`inputs` of 2,000 variables", "`fmt -check -recursive`", [&ours, &fmt])?;

        let tenth = Project::new(self.sandbox, &sources::module(200))?;
        self.compare("The same", "200 variables", [&ours, &|| self.inputs_seconds(&tenth)])
    }

    fn doubling_chain(&self) -> Result<()> {
        let long = Project::new(self.sandbox, &sources::doubling_chain(1_000))?;
        let short = Project::new(self.sandbox, &sources::doubling_chain(100))?;
        let inputs: [Contender<'_>; 2] =
            [&|| self.inputs_seconds(&long), &|| self.inputs_seconds(&short)];
        self.compare("`inputs` of 1,000 doubling locals", "100 of them", inputs)?;
        let explain: [Contender<'_>; 2] =
            [&|| self.explain_seconds(&long), &|| self.explain_seconds(&short)];
        self.compare("`explain` of the same", "100 of them", explain)
    }

    fn apply(&self) -> Result<()> {
        let project = Project::new(self.sandbox, &sources::layers(LAYERS))?;
        let staged = |log: Option<&Path>| {
            _ = fs::remove_file(project.directory.join("terraform.tfstate"));
            let mut apply = self.ours(&project);
            apply.args(["apply", "--auto-approve", "--cli"]).arg(&self.sandbox.cli.path);
            if let Some(log) = log {
                apply.env("TF_LOG", "INFO").env("TF_LOG_PATH", log);
            }
            seconds(&mut apply, PASSES)
        };
        let by_hand = || {
            _ = fs::remove_file(project.directory.join("terraform.tfstate"));
            let mut total = 0.0;
            for layer in 0..LAYERS {
                let target = format!("-target=terraform_data.layer_{layer}");
                total += project.seconds(&["apply", "-auto-approve", &target])?;
            }
            Ok(total + project.seconds(&["apply", "-auto-approve"])?)
        };
        let measure = format!("`apply` through {LAYERS} layers");
        self.compare(&measure, "`-target` by hand", [&|| staged(None), &by_hand])?;

        // Each run of the CLI logs its arguments.
        let log = project.directory.join("runs.log");
        files::write(&log, "")?;
        staged(Some(&log))?;
        let plans =
            fs::read_to_string(log)?.matches(r#"CLI command args: []string{"plan""#).count();
        ensure!(plans > 0, "the CLI's log names no plan");
        let typed = LAYERS + 1;
        println!(
            "| Its plans | the same | {plans} | {typed} | {:.2} |",
            plans as f64 / typed as f64
        );
        Ok(())
    }

    fn compare(&self, measure: &str, against: &str, contenders: [Contender<'_>; 2]) -> Result<()> {
        let [ours, other] = medians(self.rounds, &contenders, |contender| contender())?;
        println!("| {measure} | {against} | {ours:.3} s | {other:.3} s | {:.2} |", ours / other);
        Ok(())
    }

    fn explain_seconds(&self, project: &Project<'_>) -> Result<f64> {
        seconds(
            self.ours(project).args(["explain", "--cli"]).arg(&self.sandbox.cli.path),
            FINDS_PROBLEMS,
        )
    }

    fn inputs_seconds(&self, project: &Project<'_>) -> Result<f64> {
        seconds(self.ours(project).arg("inputs"), PASSES)
    }

    fn ours(&self, project: &Project<'_>) -> Command {
        self.sandbox.command_of(self.program, &project.directory)
    }

    fn cli(&self, project: &Project<'_>) -> Command {
        self.sandbox.command(&project.directory)
    }
}

fn seconds(command: &mut Command, exit_code: i32) -> Result<f64> {
    let start = Instant::now();
    let output = command.output()?;
    let elapsed = start.elapsed().as_secs_f64();
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.code() == Some(exit_code), "{command:?} gave {}:\n{said}", output.status);
    Ok(elapsed)
}
