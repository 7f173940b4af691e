//! `cargo xtask demo`: an example through plan and apply, in a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use codegen::model::{Ending, Example, Kind, Run};
use serde_json::Value;
use testbed::cli::Cli;
use testbed::plan::Plan;
use testbed::sandbox::Sandbox;
use testbed::{cargo, files, process};

use crate::repository;

const PLAN_FILE: &str = "demo.tfplan";

/// A file that a folder of `examples/` may have, to show what a change does.
const SECOND_RUN_VARIABLES: &str = "second-run.tfvars";

#[derive(clap::Args)]
pub struct Options {
    /// A folder of examples/, or a type or function whose reference page has the example
    #[arg(default_value = "is_known")]
    example: String,
}

enum Source {
    Folder(PathBuf),
    Page(Box<Example>),
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let source = find(root, &options.example)?;
    let cli = Cli::find(root)?;
    let providers = repository::shipped_providers(root, None)?;
    let binaries = cargo::binaries(&mut cargo::build(root, &providers))?;
    let sandbox = Sandbox::new(cli, &binaries, &[])?;
    println!("Running {} with {}", options.example, sandbox.cli);

    let demo = Demo { sandbox: &sandbox, directory: sandbox.path().join("examples/demo") };
    match source {
        Source::Folder(folder) => {
            files::copy_tree(&root.join("modules"), &sandbox.path().join("modules"))?;
            files::copy_tree(&folder, &demo.directory)?;
            demo.run_twice()
        }
        Source::Page(example) => demo.follow(&example),
    }
}

fn find(root: &Path, name: &str) -> Result<Source> {
    let mut names = Vec::new();
    for folder in files::entries(&root.join("examples"))? {
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if folder_name == name {
            return Ok(Source::Folder(folder));
        }
        names.push(folder_name);
    }
    for provider in codegen::load(root)?.into_iter().filter(repository::is_shipped) {
        for header in provider.headers() {
            let page = if header.kind == Kind::Provider {
                provider.name.clone()
            } else {
                format!("{}_{}", provider.name, header.name)
            };
            if page == name {
                return first_that_runs(&header.examples);
            }
            names.push(page);
        }
    }
    names.sort_unstable();
    names.dedup();
    bail!("there is no example {name:?}; there are {}", names.join(", "))
}

fn first_that_runs(examples: &[Example]) -> Result<Source> {
    if let Some(example) = examples.iter().find(|example| example.cannot_run.is_none()) {
        return Ok(Source::Page(Box::new(example.clone())));
    }
    let reason = examples.iter().find_map(|example| example.cannot_run.as_ref());
    bail!("the example cannot run here: {}", reason.context("the page has no example")?)
}

struct Demo<'a> {
    sandbox: &'a Sandbox,
    directory: PathBuf,
}

impl Demo<'_> {
    /// Most examples are about a value that is unknown in one run and known in the next.
    fn run_twice(&self) -> Result<()> {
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
    fn follow(&self, example: &Example) -> Result<()> {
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

    fn configure(&self, config: &str) -> Result<()> {
        files::write(&self.directory.join("main.tf"), config)?;
        self.init()
    }

    fn init(&self) -> Result<()> {
        process::read(self.sandbox.command(&self.directory).arg("init"))?;
        Ok(())
    }

    fn make(&self, title: &str, run: &Run) -> Result<()> {
        if let Some(variables) = &run.variables {
            files::write(&self.directory.join("terraform.tfvars"), variables)?;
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

    fn plan_and_apply(&self, title: &str) -> Result<()> {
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

    fn apply(&self, title: &str) -> Result<()> {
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
