//! One run of the CLI, from what is given to the plan that follows the apply.

use anyhow::{Result, ensure};
use serde::Deserialize;
use testbed::cli::{Cli, Product};

use super::{ApplyStage, Command, Given, NextPlanStage, PlanStage, Run, Way};

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// The one CLI that runs the step.
    pub only_on: Option<OnlyOn>,
    /// The one way of applying that runs the step.
    pub only_with: Option<Way>,
    pub given: Given,
    pub plan: PlanStage,
    pub apply: ApplyStage,
    /// Commands to run after the apply.
    pub then: Vec<Command>,
    /// What the next plan does. Left out, it must be empty, or is not made if the apply fails.
    pub next_plan: Option<NextPlanStage>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnlyOn {
    Terraform,
    OpenTofu,
}

/// How much of a step to run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Whole,
    /// Leaves out a plan that fails and the default check of the next plan, which another way of
    /// applying has run.
    ApplyOnly,
}

impl Step {
    pub(super) fn is_for(&self, cli: &Cli, way: Way) -> bool {
        let is_for_cli = match self.only_on {
            None => true,
            Some(OnlyOn::Terraform) => cli.product == Product::Terraform,
            Some(OnlyOn::OpenTofu) => cli.product == Product::OpenTofu,
        };
        is_for_cli && self.only_with.is_none_or(|only| only == way)
    }

    pub(super) fn can_apply_plainly(&self) -> bool {
        self.only_with != Some(Way::SavedPlan)
            && !self.plan.fails()
            && !self.apply.needs_plan_file()
    }

    pub(super) fn run(&self, run: &mut Run<'_>, depth: Depth) -> Result<()> {
        if self.plan.fails() {
            ensure!(
                self.apply == ApplyStage::default()
                    && self.then.is_empty()
                    && self.next_plan.is_none(),
                "a plan that fails is not applied, so `apply` and `next_plan` cannot be checked"
            );
            self.given.set_up(run)?;
            return match depth {
                Depth::Whole => self.plan.check_failure(&run.project),
                Depth::ApplyOnly => Ok(()),
            };
        }
        self.given.set_up(run)?;
        if run.way == Way::SavedPlan || self.apply.needs_plan_file() {
            let plan = self.plan.check_success(&run.project)?;
            self.apply.check_saved(run, &plan, &self.plan)?;
        } else {
            // The run with a saved plan checks the plan, unless it skips this step.
            if self.only_with == Some(Way::PlainApply) && self.plan.describes_a_plan() {
                self.plan.check_success(&run.project)?;
            }
            self.apply.check_plain(run, &self.plan)?;
        }
        for command in &self.then {
            command.check(&run.project, &self.warnings())?;
        }
        match &self.next_plan {
            Some(next_plan) => next_plan.check(&run.project, &self.plan),
            None if self.apply.fails() || depth == Depth::ApplyOnly => Ok(()),
            None => NextPlanStage::default().check(&run.project, &self.plan),
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = self.plan.warnings.clone();
        warnings.extend(self.apply.warnings.clone().unwrap_or_default());
        if let Some(next_plan) = &self.next_plan {
            warnings.extend(next_plan.warnings.clone().unwrap_or_default());
        }
        warnings
    }
}
