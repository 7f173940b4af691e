//! How a step applies its plan, and what it expects afterwards.

use std::fs;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::Value;
use testbed::plan::Plan;

use super::plan::{PLAN_FILE, passed_after_plan};
use super::{Named, PlanStage, Run};
use crate::{Outcome, Project, Severity};

#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct ApplyStage {
    /// Files to write between plan and apply.
    pub meanwhile: Named<String>,
    /// Applies in another directory, which has only the plan file and these entries.
    pub with_only: Option<Vec<String>>,
    /// Parts of the errors with which it fails. The other keys are then checked on what it left.
    pub error: Vec<String>,
    /// Parts of the warnings that it gives. Left out, it may repeat those of the plan.
    pub warnings: Option<Vec<String>>,
    /// Lists of operations, such as `delete value_stash.x`. Each ends before the next begins.
    pub order: Vec<Vec<String>>,
    /// Text that it prints, such as the progress of an action.
    pub prints: Vec<String>,
    pub outputs: Named<Value>,
    /// Outputs as a reference page prints them: a string as it is, anything else as JSON.
    #[serde(skip)]
    pub printed_outputs: Named<String>,
    /// Outputs that differ from, or equal, what they were after the last apply that succeeded.
    pub changed: Vec<String>,
    pub kept: Vec<String>,
    /// What files hold; null for one that is not there.
    pub leaves: Named<Option<String>>,
    /// Text that the state file holds, or must not hold. Private state is decoded first.
    pub state_holds: Vec<String>,
    pub state_lacks: Vec<String>,
}

impl ApplyStage {
    pub(super) fn fails(&self) -> bool {
        !self.error.is_empty()
    }

    /// Whether it does something between plan and apply, for which a plain apply has no room.
    pub(super) fn needs_plan_file(&self) -> bool {
        !self.meanwhile.is_empty() || self.with_only.is_some()
    }

    pub(super) fn check_saved(
        &self,
        run: &mut Run<'_>,
        plan: &Plan,
        planning: &PlanStage,
    ) -> Result<()> {
        for (file, text) in &self.meanwhile {
            run.project.write(file, text)?;
        }
        if let Some(entries) = &self.with_only {
            let mut entries = entries.clone();
            entries.push(PLAN_FILE.to_owned());
            run.project = run.project.elsewhere(&entries)?;
        }
        self.check_output_names(plan)?;
        let outcome = run.project.attempt("apply", &[PLAN_FILE])?;
        let outcome = self.check_ending(outcome, self.warnings.as_deref(), planning)?;
        self.check_result(run, &outcome, planning)?;
        if !self.fails() {
            check_plan_was_kept(plan, &run.outputs)?;
        }
        Ok(())
    }

    pub(super) fn check_plain(&self, run: &mut Run<'_>, planning: &PlanStage) -> Result<()> {
        let mut arguments = vec!["-auto-approve"];
        arguments.extend(planning.args.iter().map(String::as_str));
        if let Some(for_plans) = run.project.env.get("TF_CLI_ARGS_plan") {
            arguments.extend(for_plans.split(' '));
        }
        let outcome = run.project.attempt("apply", &arguments)?;
        // One command gives the warnings of both stages.
        outcome.said(Severity::Warning, &planning.warnings)?;
        let warnings = self.warnings.as_ref().map(|own| [&planning.warnings[..], own].concat());
        let outcome = self.check_ending(outcome, warnings.as_deref(), planning)?;
        self.check_result(run, &outcome, planning)
    }

    fn check_ending(
        &self,
        outcome: Outcome,
        warnings: Option<&[String]>,
        planning: &PlanStage,
    ) -> Result<Outcome> {
        if !self.fails() {
            return passed_after_plan(outcome, warnings, planning);
        }
        outcome.failed_with(&self.error)?;
        if let Some(listed) = warnings {
            outcome.warned_exactly(listed)?;
        }
        Ok(outcome)
    }

    fn check_result(
        &self,
        run: &mut Run<'_>,
        outcome: &Outcome,
        planning: &PlanStage,
    ) -> Result<()> {
        outcome.never_said(&planning.hides)?;
        self.check_order(outcome)?;
        outcome.printed_all(&self.prints)?;
        let outputs = run.project.outputs()?;
        self.check_output_values(&outputs)?;
        self.check_changed_and_kept(&run.outputs, &outputs)?;
        if !self.fails() {
            run.outputs = outputs;
        }
        self.check_files(&run.project)?;
        self.check_state(&run.project)
    }

    fn check_order(&self, outcome: &Outcome) -> Result<()> {
        for operations in &self.order {
            ensure!(operations.len() >= 2, "an order needs two operations: {operations:?}");
            for pair in operations.windows(2) {
                outcome.ran_in_order(&pair[0], &pair[1])?;
            }
        }
        Ok(())
    }

    /// A misspelt output would read as null.
    fn check_output_names(&self, plan: &Plan) -> Result<()> {
        let with_values = self.outputs.keys().chain(self.printed_outputs.keys());
        for name in with_values.chain(&self.changed).chain(&self.kept) {
            ensure!(plan.declares_output(name), "the configuration has no output {name}");
        }
        Ok(())
    }

    fn check_output_values(&self, outputs: &Value) -> Result<()> {
        for (name, expected) in &self.outputs {
            let found = &outputs[name];
            ensure!(found == expected, "output {name} is {found}, not {expected}");
        }
        for (name, printed) in &self.printed_outputs {
            let found = &outputs[name];
            ensure!(is_printed_as(found, printed), "output {name} is {found}, not {printed}");
        }
        Ok(())
    }

    fn check_changed_and_kept(&self, before: &Value, after: &Value) -> Result<()> {
        for name in self.changed.iter().chain(&self.kept) {
            ensure!(!before[name].is_null(), "output {name} had no value to compare with");
            ensure!(!after[name].is_null(), "output {name} has no value");
        }
        for name in &self.changed {
            ensure!(before[name] != after[name], "output {name} is still {}", after[name]);
        }
        for name in &self.kept {
            ensure!(
                before[name] == after[name],
                "output {name} was {} and is {}",
                before[name],
                after[name]
            );
        }
        Ok(())
    }

    fn check_files(&self, project: &Project<'_>) -> Result<()> {
        for (file, expected) in &self.leaves {
            let path = project.path(file);
            let found = if path.exists() { Some(fs::read_to_string(path)?) } else { None };
            ensure!(found == *expected, "{file} holds {found:?}, not {expected:?}");
        }
        Ok(())
    }

    fn check_state(&self, project: &Project<'_>) -> Result<()> {
        if self.state_holds.is_empty() && self.state_lacks.is_empty() {
            return Ok(());
        }
        let state = state_text(project)?;
        for text in &self.state_holds {
            ensure!(state.contains(text), "the state lacks {text:?}:\n{state}");
        }
        for text in &self.state_lacks {
            ensure!(!state.contains(text), "the state holds {text:?}:\n{state}");
        }
        Ok(())
    }
}

fn check_plan_was_kept(plan: &Plan, outputs: &Value) -> Result<()> {
    for (name, planned) in plan.output_values() {
        if let Some(planned) = planned {
            let applied = &outputs[name];
            ensure!(planned == applied, "output {name} went from {planned} to {applied}");
        }
    }
    Ok(())
}

fn is_printed_as(value: &Value, printed: &str) -> bool {
    match value {
        Value::String(text) => text == printed,
        other => serde_json::from_str::<Value>(printed).is_ok_and(|parsed| parsed == *other),
    }
}

/// The state file, followed by each identity on one line, and the private state that is in base64.
fn state_text(project: &Project<'_>) -> Result<String> {
    let file = project.path("terraform.tfstate");
    let mut text = fs::read_to_string(file).context("there is no state file")?;
    let state: Value = serde_json::from_str(&text)?;
    for resource in state["resources"].as_array().into_iter().flatten() {
        for instance in resource["instances"].as_array().into_iter().flatten() {
            if let Some(identity) = instance.get("identity") {
                text += &format!("\"identity\":{identity}");
            }
            if let Some(private) = instance["private"].as_str() {
                text += &String::from_utf8_lossy(&BASE64_STANDARD.decode(private)?);
            }
        }
    }
    Ok(text)
}
