//! What a step expects of the plan that follows its apply.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::PlanStage;
use super::plan::passed_after_plan;
use crate::{Change, Project};

const PROPOSER: &str = "value_unknown_proposer";

/// The types that every plan with a proposer updates. A proposer is unknown in every plan, so every
/// plan updates it and the types that take its value.
const UPDATED_BY_A_PROPOSER: [&str; 4] =
    [PROPOSER, "value_is_known", "value_is_fully_known", "value_os_path"];

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NextPlanStage {
    pub changes: Changes,
    /// Parts of the warnings that it gives. Left out, it may repeat those of the first plan.
    pub warnings: Option<Vec<String>>,
    /// The updates that a proposer causes in every plan count as changes too.
    pub counts_proposer: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Changes {
    #[default]
    Nothing,
    /// Outputs may change or not.
    NoResource,
    /// At least one output, and no resource.
    OnlyOutputs,
    /// At least one resource.
    Resources,
    /// At least one output or resource.
    Something,
}

impl NextPlanStage {
    pub(super) fn check(&self, project: &Project<'_>, planning: &PlanStage) -> Result<()> {
        let outcome = project.attempt("plan", &[])?;
        let outcome = passed_after_plan(outcome, self.warnings.as_deref(), planning)?;
        outcome.never_said(&planning.hides)?;

        let mut changes = outcome.changes();
        let has_proposer = changes.iter().any(|change| updates_one_of(&[PROPOSER], change));
        if has_proposer && !self.counts_proposer {
            changes.retain(|change| !updates_one_of(&UPDATED_BY_A_PROPOSER, change));
        }
        let listed: Vec<_> = changes.iter().map(Change::to_string).collect();
        ensure!(
            self.changes.describes(&changes),
            "the next plan should change {:?}, and changes {listed:?}",
            self.changes
        );
        Ok(())
    }
}

impl Changes {
    fn describes(self, changes: &[Change]) -> bool {
        let has_resource = changes.iter().any(|change| matches!(change, Change::Resource { .. }));
        match self {
            Self::Nothing => changes.is_empty(),
            Self::NoResource => !has_resource,
            Self::OnlyOutputs => !has_resource && !changes.is_empty(),
            Self::Resources => has_resource,
            Self::Something => !changes.is_empty(),
        }
    }
}

fn updates_one_of(types: &[&str], change: &Change) -> bool {
    match change {
        Change::Resource { action, type_name, .. } => {
            action == "update" && types.contains(&type_name.as_str())
        }
        Change::Output { .. } => false,
    }
}
