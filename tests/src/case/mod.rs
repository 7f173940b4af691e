//! Cases as data. Each step plans, applies and plans again, and a destroy ends the case.

mod apply;
mod command;
mod given;
mod next_plan;
mod plan;
mod rescue;
mod step;
mod way;

use std::collections::BTreeMap;
use std::fs;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Context, Result, anyhow, ensure};
pub use apply::ApplyStage;
pub use command::Command;
pub use given::Given;
pub use next_plan::{Changes, NextPlanStage};
pub use plan::PlanStage;
use rescue::Snapshot;
use serde::Deserialize;
use serde_json::Value;
use step::Depth;
pub use step::Step;
use testbed::files;
use testbed::sandbox::Sandbox;
pub use way::Way;

use crate::{Needs, Project, live, preamble};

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
    /// The configuration of each step that has passed.
    passed: Vec<Snapshot>,
}

impl Case {
    /// The cases of a YAML file, by name.
    pub fn read(text: &str) -> Result<Named<Case>> {
        let options = serde_saphyr::options! { strict_booleans: true };
        Ok(serde_saphyr::from_str_with_options(text, options)?)
    }

    /// The ways of applying in which the case has something to show.
    pub fn ways(&self) -> Vec<Way> {
        let asks_for_plain = |step: &Step| step.only_with == Some(Way::PlainApply);
        if !self.steps.is_empty() && self.steps.iter().all(asks_for_plain) {
            return vec![Way::PlainApply];
        }
        let could_differ = self.steps.iter().any(asks_for_plain) || way::matters_to(&self.text());
        if could_differ && self.steps.iter().any(Step::can_apply_plainly) {
            vec![Way::SavedPlan, Way::PlainApply]
        } else {
            vec![Way::SavedPlan]
        }
    }

    /// Whether it uses a provider that makes real objects.
    pub fn reaches_service(&self) -> bool {
        preamble::providers_in(&self.text()).any(|provider| provider.reaches_service())
    }

    /// All the configuration that any step has.
    fn text(&self) -> String {
        let mut text = self.config.clone().unwrap_or_default();
        for Step { given, .. } in &self.steps {
            let parts = given.config.iter().chain(given.files.values());
            text.extend(parts.chain(given.locals.values()).map(String::as_str));
        }
        if let Some(example) = &self.example {
            let folder = crate::root().join("examples").join(example);
            let entries = files::entries(&folder).unwrap_or_default().into_iter();
            text.extend(entries.filter_map(|file| fs::read_to_string(file).ok()));
        }
        text
    }

    pub fn run(&self, sandbox: &Sandbox, way: Way) -> Result<()> {
        let mut run = self.start(sandbox, way)?;
        if !self.reaches_service() {
            return self.run_steps(&mut run);
        }
        let _turn = live::take_turn()?;
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.run_steps(&mut run)))
            .unwrap_or_else(|_| Err(anyhow!("the case panicked")));
        match (outcome, rescue::destroy_leftovers(&run.project, &run.passed)) {
            (Err(failure), Err(left)) => Err(anyhow!("{failure:#}\n\nAfter that, {left:#}")),
            (outcome, destroyed) => outcome.and(destroyed),
        }
    }

    fn run_steps(&self, run: &mut Run<'_>) -> Result<()> {
        let (cli, way) = (&run.project.sandbox.cli, run.way);
        let steps: Vec<_> = (1..).zip(&self.steps).filter(|(_, it)| it.is_for(cli, way)).collect();
        let &(last_number, last_step) = steps.last().context("the case has no steps")?;
        // The second way leaves out the commands that are the same in both.
        let is_first_way = self.ways().first() == Some(&way);
        for (number, step) in steps {
            live::check_not_interrupted()?;
            let is_in_full = is_first_way || number == last_number || step.only_with.is_some();
            let depth = if is_in_full { Depth::Whole } else { Depth::ApplyOnly };
            step.run(run, depth).with_context(|| format!("step {number}"))?;
            run.passed.push(Snapshot::of(&run.project)?);
        }
        // A configuration that cannot be planned cannot be destroyed either.
        if is_first_way && !last_step.plan.fails() {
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
        project.do_without_tls();
        if let Some(config) = &self.config {
            project.configure("main.tf", config)?;
        }
        Ok(Run { project, way, is_initialised: false, outputs: Value::Null, passed: Vec::new() })
    }
}

fn destroy(project: &Project<'_>, allowed_warnings: &[String]) -> Result<()> {
    project.attempt("destroy", &["-auto-approve"])?.passed(allowed_warnings)?;
    ensure!(!project.has_objects()?, "destroy left {}", project.state()?["resources"]);
    Ok(())
}
