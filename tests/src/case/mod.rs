//! Cases as data. Each step plans, applies and plans again, and a destroy ends the case.

mod apply;
mod command;
mod given;
mod next_plan;
mod plan;
mod step;
mod way;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
pub use apply::ApplyStage;
pub use command::Command;
pub use given::Given;
pub use next_plan::{Changes, NextPlanStage};
pub use plan::PlanStage;
use serde::Deserialize;
use serde_json::Value;
pub use step::Step;
use testbed::sandbox::Sandbox;
pub use way::Way;

use crate::{Needs, Project};

type Named<T> = BTreeMap<String, T>;

#[derive(Clone, Default, Deserialize)]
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
    way: Way,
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

    /// The ways of applying in which the case has something to show.
    pub fn ways(&self) -> Vec<Way> {
        let applies_plainly = self.steps.iter().any(Step::can_apply_plainly);
        let is_plain_only = !self.steps.is_empty()
            && self.steps.iter().all(|step| step.only_with == Some(Way::PlainApply));
        match (applies_plainly, is_plain_only) {
            (_, true) => vec![Way::PlainApply],
            (true, false) => vec![Way::SavedPlan, Way::PlainApply],
            (false, false) => vec![Way::SavedPlan],
        }
    }

    pub fn run(&self, sandbox: &Sandbox, way: Way) -> Result<()> {
        let mut run = self.start(sandbox, way)?;
        let mut last_step = None;
        for (number, step) in (1..).zip(&self.steps) {
            if step.is_for(&sandbox.cli, way) {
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

    fn start<'a>(&self, sandbox: &'a Sandbox, way: Way) -> Result<Run<'a>> {
        let mut project = match &self.example {
            Some(example) => Project::copy_of(sandbox, &format!("examples/{example}"))?,
            None => Project::empty(sandbox)?,
        };
        // The handshake is a third of a small plan. Every test that is not a case keeps it.
        project.env.insert("TF_DISABLE_PLUGIN_TLS".to_owned(), "1".to_owned());
        if let Some(config) = &self.config {
            project.configure("main.tf", config)?;
        }
        Ok(Run { project, way, is_initialised: false, outputs: Value::Null })
    }
}

fn destroy(project: &Project<'_>, allowed_warnings: &[String]) -> Result<()> {
    project.attempt("destroy", &["-auto-approve"])?.passed(allowed_warnings)?;
    let left = project.state()?["resources"].take();
    ensure!(!left.to_string().contains(r#""mode":"managed""#), "destroy left {left}");
    Ok(())
}
