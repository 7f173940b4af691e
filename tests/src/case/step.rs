//! One run of the CLI, from what is given to the plan that follows the apply.

use anyhow::{Result, ensure};
use serde::Deserialize;
use testbed::cli::{Cli, Product};

use super::{ApplyStage, Given, NextPlanStage, PlanStage, Run};
use crate::{Outcome, Severity};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// The other CLI skips the step.
    pub only_on: Option<OnlyOn>,
    pub given: Given,
    pub plan: PlanStage,
    pub apply: ApplyStage,
    /// Left out, the next plan must be empty, or is not made if the apply fails.
    pub next_plan: Option<NextPlanStage>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnlyOn {
    Terraform,
    OpenTofu,
}

impl Step {
    pub(super) fn is_for(&self, cli: &Cli) -> bool {
        match self.only_on {
            None => true,
            Some(OnlyOn::Terraform) => cli.product == Product::Terraform,
            Some(OnlyOn::OpenTofu) => cli.product == Product::OpenTofu,
        }
    }

    pub(super) fn run(&self, run: &mut Run<'_>) -> Result<()> {
        if self.plan.fails() {
            ensure!(
                self.apply == ApplyStage::default() && self.next_plan.is_none(),
                "a plan that fails is not applied, so `apply` and `next_plan` cannot be checked"
            );
            self.given.set_up(run)?;
            return self.plan.check_failure(&run.project);
        }
        self.given.set_up(run)?;
        let plan = self.plan.check_success(&run.project)?;
        self.apply.check(run, &plan, &self.plan)?;
        match &self.next_plan {
            Some(next_plan) => next_plan.check(&run.project, &self.plan),
            None if self.apply.fails() => Ok(()),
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
