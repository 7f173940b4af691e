//! How a step plans, and what it expects of the plan.

use anyhow::{Result, ensure};
use serde::Deserialize;
use testbed::plan::Plan;

use super::Named;
use crate::{Outcome, Project, Severity};

pub(super) const PLAN_FILE: &str = "tfplan";

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlanStage {
    /// Runs `validate` first, which has to pass.
    pub validate: bool,
    /// Parts of the errors with which `validate` fails. Nothing is planned then.
    pub validate_error: Vec<String>,
    /// Such as `-refresh-only` or `-replace=value_stash.x`.
    pub args: Vec<String>,
    /// Parts of the errors with which the plan fails.
    pub error: Vec<String>,
    /// Parts of warnings that it gives. Any other warning fails a plan that succeeds.
    pub warnings: Vec<String>,
    /// The action for some addresses, as [`Plan::action`] words it.
    pub actions: Named<String>,
    /// Every action other than `no-op` and `read`.
    pub only_actions: Option<Named<String>>,
    /// Exactly the outputs that are unknown.
    pub unknown: Vec<String>,
    /// Any output may be unknown.
    pub any_unknown: bool,
    /// Text that the printed plan shows. Any run of white space matches any other.
    pub shows: Vec<String>,
    /// Text that neither the printed plan nor any error or warning of the step shows.
    pub hides: Vec<String>,
}

impl PlanStage {
    pub(super) fn fails(&self) -> bool {
        !self.validate_error.is_empty() || !self.error.is_empty()
    }

    pub(super) fn describes_a_plan(&self) -> bool {
        !self.actions.is_empty()
            || self.only_actions.is_some()
            || !self.unknown.is_empty()
            || !self.shows.is_empty()
    }

    pub(super) fn check_failure(&self, project: &Project<'_>) -> Result<()> {
        ensure!(
            !self.describes_a_plan(),
            "a plan that fails has no `actions`, `only_actions`, `unknown` or `shows` to check"
        );
        let outcome;
        if self.validate_error.is_empty() {
            outcome = self.attempt(project)?;
            outcome.failed_with(&self.error)?;
        } else {
            ensure!(
                self.error.is_empty() && self.args.is_empty(),
                "nothing is planned after a `validate_error`, so `error` and `args` have no use"
            );
            outcome = project.attempt("validate", &[])?;
            outcome.failed_with(&self.validate_error)?;
        }
        outcome.said(Severity::Warning, &self.warnings)?;
        outcome.never_said(&self.hides)
    }

    /// Leaves the plan in [`PLAN_FILE`].
    pub(super) fn check_success(&self, project: &Project<'_>) -> Result<Plan> {
        let outcome = self.attempt(project)?.passed(&self.warnings)?;
        outcome.said(Severity::Warning, &self.warnings)?;
        outcome.never_said(&self.hides)?;
        let plan = project.show(PLAN_FILE)?;
        self.check_actions(&plan)?;
        self.check_unknown(&plan)?;
        self.check_printed(project)?;
        Ok(plan)
    }

    fn attempt(&self, project: &Project<'_>) -> Result<Outcome> {
        if self.validate {
            project.attempt("validate", &[])?.passed(&self.warnings)?.never_said(&self.hides)?;
        }
        let mut arguments = vec!["-out", PLAN_FILE];
        arguments.extend(self.args.iter().map(String::as_str));
        project.attempt("plan", &arguments)
    }

    fn check_actions(&self, plan: &Plan) -> Result<()> {
        for (address, expected) in &self.actions {
            let action = plan.action(address);
            ensure!(action == *expected, "the plan for {address} is {action}, not {expected}");
            // A misspelt address is absent too.
            if action == "absent" {
                ensure!(plan.declares_block_of(address), "no block declares {address}");
            }
        }
        if let Some(expected) = &self.only_actions {
            let mut actions = plan.actions();
            actions.retain(|_, action| !["no-op", "read", "open"].contains(&action.as_str()));
            ensure!(actions == *expected, "the plan's actions are {actions:?}, not {expected:?}");
        }
        Ok(())
    }

    fn check_unknown(&self, plan: &Plan) -> Result<()> {
        let outputs = plan.output_values();
        for name in &self.unknown {
            ensure!(outputs.contains_key(name.as_str()), "the plan has no output {name}");
        }
        for (name, planned) in outputs {
            let is_listed = self.unknown.iter().any(|listed| listed == name);
            match planned {
                Some(value) => ensure!(!is_listed, "output {name} is {value} at plan"),
                None => ensure!(is_listed || self.any_unknown, "output {name} is unknown at plan"),
            }
        }
        Ok(())
    }

    fn check_printed(&self, project: &Project<'_>) -> Result<()> {
        if self.shows.is_empty() && self.hides.is_empty() {
            return Ok(());
        }
        let printed = project.run(&["show", "-no-color", PLAN_FILE])?;
        for secret in &self.hides {
            ensure!(!printed.contains(secret), "the plan shows {secret:?}:\n{printed}");
        }
        for text in &self.shows {
            let is_shown = single_spaced(&printed).contains(&single_spaced(text));
            ensure!(is_shown, "the plan does not show {text:?}:\n{printed}");
        }
        Ok(())
    }
}

/// Checks that a command after the plan succeeded with the `listed` warnings and no others. With
/// no list it may repeat those of the plan, since CLIs differ in which they repeat.
pub(super) fn passed_after_plan(
    outcome: Outcome,
    listed: Option<&[String]>,
    planning: &PlanStage,
) -> Result<Outcome> {
    let Some(listed) = listed else { return outcome.passed(&planning.warnings) };
    let outcome = outcome.passed(listed)?;
    outcome.said(Severity::Warning, listed)?;
    Ok(outcome)
}

/// The text with each run of white space as one space. The CLI pads names to line up their `=`, by
/// a width that depends on their neighbours.
fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
