//! Cases as data. Each step plans, applies and plans again, and a destroy ends the case.

mod apply;
mod given;
mod next_plan;
mod plan;
mod step;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
pub use apply::ApplyStage;
pub use given::Given;
pub use next_plan::{Changes, NextPlanStage};
pub use plan::PlanStage;
use serde::Deserialize;
use serde_json::Value;
pub use step::Step;
use testbed::sandbox::Sandbox;

use crate::{Needs, Project};

type Named<T> = BTreeMap<String, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub needs: Needs,
    /// The root module. See [`Project::configure`] for what is added to it.
    pub config: Option<String>,
    /// A folder of `examples/` to start from instead.
    pub example: Option<String>,
    pub steps: Vec<Step>,
}

/// What one step leaves to the next.
struct Run<'a> {
    project: Project<'a>,
    is_initialised: bool,
    /// The outputs after the last apply that succeeded.
    outputs: Value,
}

impl Case {
    /// The cases of a YAML file, by name.
    pub fn read(text: &str) -> Result<Named<Case>> {
        let options = serde_saphyr::options! { strict_booleans: true };
        Ok(serde_saphyr::from_str_with_options(text, options)?)
    }

    pub fn run(&self, sandbox: &Sandbox) -> Result<()> {
        let mut run = self.start(sandbox)?;
        let mut last_step = None;
        for (number, step) in (1..).zip(&self.steps) {
            if step.is_for(&sandbox.cli) {
                step.run(&mut run).with_context(|| format!("step {number}"))?;
                last_step = Some(step);
            }
        }
        let last_step = last_step.context("the case has no steps")?;
        // A configuration that cannot be planned cannot be destroyed either.
        if !last_step.plan.fails() {
            destroy(&run.project, &last_step.warnings())?;
        }
        run.project.check_no_socket_is_left()
    }

    /// Parts of every warning that a step expects.
    pub fn warnings(&self) -> Vec<String> {
        self.steps.iter().flat_map(Step::warnings).collect()
    }

    fn start<'a>(&self, sandbox: &'a Sandbox) -> Result<Run<'a>> {
        let project = match &self.example {
            Some(example) => Project::copy_of(sandbox, &format!("examples/{example}"))?,
            None => Project::empty(sandbox)?,
        };
        if let Some(config) = &self.config {
            project.configure("main.tf", config)?;
        }
        Ok(Run { project, is_initialised: false, outputs: Value::Null })
    }
}

fn destroy(project: &Project<'_>, allowed_warnings: &[String]) -> Result<()> {
    project.attempt("destroy", &["-auto-approve"])?.passed(allowed_warnings)?;
    let left = project.json(&["show", "-json"])?;
    ensure!(!left.to_string().contains(r#""mode":"managed""#), "destroy left {left}");
    Ok(())
}
