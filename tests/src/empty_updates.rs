//! Lets the tests look past the updates with no difference that Terraform 1.9 plans.

use anyhow::Result;
use serde_json::json;
use testbed::cli::Cli;
use testbed::plan::Plan;

use crate::{Change, Outcome, Project};

const AFFECTED_TYPE: &str = "value_sensitive_memory";

pub(crate) fn hide(cli: &Cli, plan: &mut Plan) {
    if !cli.plans_empty_updates() {
        return;
    }
    for resource in plan.0["resource_changes"].as_array_mut().into_iter().flatten() {
        let change = &resource["change"];
        let is_empty_update =
            change["actions"] == json!(["update"]) && change["before"] == change["after"];
        if resource["type"] == AFFECTED_TYPE && is_empty_update {
            resource["change"]["actions"] = json!(["no-op"]);
        }
    }
}

impl Project<'_> {
    /// What the plan that was just made, with no arguments, would change.
    pub fn changes(&self, planned: &Outcome) -> Result<Vec<Change>> {
        let mut changes = planned.changes();
        if self.sandbox.cli.plans_empty_updates() && !changes.is_empty() {
            // Only a saved plan tells what an update changes.
            self.run(&["plan", "-out=compared"])?;
            let plan = self.show("compared")?;
            changes.retain(|change| match change {
                Change::Resource { address, type_name, .. } => {
                    type_name != AFFECTED_TYPE || plan.action(address) != "no-op"
                }
                Change::Output { .. } => true,
            });
        }
        Ok(changes)
    }
}
