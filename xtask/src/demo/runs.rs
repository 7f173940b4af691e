//! The CLI commands of a demo, and what it prints of them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use codegen::model::{Ending, Example, Run};
use serde_json::Value;
use testbed::plan::Plan;
use testbed::sandbox::Sandbox;
use toolbox::{files, process};

use super::Source;

const PLAN_FILE: &str = "demo.tfplan";

/// A file that a folder of `examples/` may have, to show what a change does.
const SECOND_RUN_VARIABLES: &str = "second-run.tfvars";

pub struct Demo<'a> {
    sandbox: &'a Sandbox,
    directory: PathBuf,
    /// What the last apply started from. A later run may be one that cannot be planned.
    applied: Option<Inputs>,
    inputs: Inputs,
}

/// The files that a page's runs change.
#[derive(Clone, Default)]
struct Inputs {
    config: Option<String>,
    variables: String,
}

impl<'a> Demo<'a> {
    pub fn new(sandbox: &'a Sandbox, directory: PathBuf) -> Self {
        Self { sandbox, directory, applied: None, inputs: Inputs::default() }
    }

    pub fn show(&mut self, root: &Path, source: &Source) -> Result<()> {
        match source {
            Source::Folder(folder) => {
                files::copy_tree(&root.join("modules"), &self.sandbox.path().join("modules"))?;
                files::copy_tree(folder, &self.directory)?;
                self.run_twice()
            }
            Source::Page(example) => self.follow(example),
        }
    }

    /// Destroys whatever an apply created, also one that failed.
    pub fn destroy(mut self) -> Result<()> {
        let Some(applied) = self.applied.take() else { return Ok(()) };
        if let Some(config) = &applied.config {
            self.configure(config)?;
            self.set_variables(&applied.variables)?;
        }
        // A refresh would plan the configuration first, and the example may be about its failing.
        let arguments = ["destroy", "-auto-approve", "-refresh=false", "-no-color"];
        process::read(self.sandbox.command(&self.directory).args(arguments))?;
        println!("\nDestroyed what the demo created.");
        Ok(())
    }

    /// Plans and applies the example twice. Most examples are about a value that is unknown in one
    /// run and known in the next.
    fn run_twice(&mut self) -> Result<()> {
        self.init()?;
        self.plan_and_apply("First run")?;
        let variables = self.directory.join(SECOND_RUN_VARIABLES);
        if variables.exists() {
            println!("\n=== From here on, with {SECOND_RUN_VARIABLES}");
            print!("{}", fs::read_to_string(&variables)?);
            fs::rename(variables, self.directory.join("second-run.auto.tfvars"))?;
        }
        self.plan_and_apply("Second run")?;
        println!("\n=== The next plan");
        process::run(self.sandbox.command(&self.directory).arg("plan"))
    }

    /// Makes the runs that the page describes, or two if it describes one that applies.
    fn follow(&mut self, example: &Example) -> Result<()> {
        self.configure(&example.config)?;
        self.make("First run", &example.first_run)?;
        if example.steps.is_empty() && matches!(example.first_run.ending, Ending::Applies { .. }) {
            return self.plan_and_apply("Second run");
        }
        for (number, step) in (2..).zip(&example.steps) {
            println!("\n=== Run {number}: {}", step.description);
            if let Some(config) = &step.config {
                self.configure(config)?;
            }
            self.make(&format!("Run {number}"), &step.run)?;
        }
        Ok(())
    }

    fn set_variables(&mut self, variables: &str) -> Result<()> {
        self.inputs.variables = variables.to_owned();
        files::write(&self.directory.join("terraform.tfvars"), variables)
    }

    fn configure(&mut self, config: &str) -> Result<()> {
        self.inputs.config = Some(config.to_owned());
        files::write(&self.directory.join("main.tf"), config)?;
        self.init()
    }

    fn init(&self) -> Result<()> {
        process::read(self.sandbox.command(&self.directory).arg("init"))?;
        Ok(())
    }

    fn make(&mut self, title: &str, run: &Run) -> Result<()> {
        if let Some(variables) = &run.variables {
            self.set_variables(variables)?;
        }
        let outcome = match &run.ending {
            Ending::Applies { .. } => return self.plan_and_apply(title),
            Ending::PlanFails(_) => self.plan(title),
            Ending::ApplyFails(_) => {
                self.plan(title)?;
                self.apply(title)
            }
        };
        ensure!(outcome.is_err(), "the example expects an error here, and there was none");
        println!("The example expects this run to fail.");
        Ok(())
    }

    fn plan_and_apply(&mut self, title: &str) -> Result<()> {
        self.plan(title)?;
        let plan = Plan(self.json(&["show", "-json", PLAN_FILE])?);
        self.apply(title)?;
        println!("\n=== {title}: outputs");
        print_outputs(&plan, &self.json(&["output", "-json"])?);
        Ok(())
    }

    fn plan(&self, title: &str) -> Result<()> {
        println!("\n=== {title}: plan");
        process::run(self.sandbox.command(&self.directory).args(["plan", "-out", PLAN_FILE]))
    }

    fn apply(&mut self, title: &str) -> Result<()> {
        self.applied = Some(self.inputs.clone());
        println!("\n=== {title}: apply");
        process::run(self.sandbox.command(&self.directory).args(["apply", PLAN_FILE]))
    }

    fn json(&self, arguments: &[&str]) -> Result<Value> {
        let printed = process::read(self.sandbox.command(&self.directory).args(arguments))?;
        Ok(serde_json::from_str(&printed)?)
    }
}

struct Row {
    name: String,
    at_plan: String,
    after_apply: String,
}

fn print_outputs(plan: &Plan, applied: &Value) {
    let mut rows = vec![Row {
        name: "output".to_owned(),
        at_plan: "at plan".to_owned(),
        after_apply: "after apply".to_owned(),
    }];
    for (name, planned) in plan.output_values() {
        let is_sensitive = applied[name]["sensitive"] == true;
        let show =
            |value: &Value| if is_sensitive { "(sensitive)".to_owned() } else { value.to_string() };
        let at_plan = match planned {
            Some(value) => show(value),
            None => "(known after apply)".to_owned(),
        };
        let after_apply = show(&applied[name]["value"]);
        rows.push(Row { name: name.to_owned(), at_plan, after_apply });
    }
    let name_width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    let plan_width = rows.iter().map(|row| row.at_plan.len()).max().unwrap_or(0);
    for Row { name, at_plan, after_apply } in rows {
        println!("{name:name_width$}   {at_plan:plan_width$}   {after_apply}");
    }
}
