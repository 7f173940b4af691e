//! A plan that only creates, made in one run of the CLI in place of three.
//!
//! Such a plan needs no further check, so its printed form is all that has to be read. If that says
//! anything else, or says it in other words, the caller makes an ordinary plan.

use std::process::{Child, Stdio};

use anyhow::Result;
use serde_json::json;

use super::cli::Cli;
use super::options::Options;
use super::planned::{PlanFile, Planned};
use super::{interrupt, progress};
use crate::address::Address;
use crate::plan::Plan;

/// The start of the horizontal line at which the printed plan is cut off. Below it the CLI names
/// the plan's file, which is not the user's to apply.
const RULE: &str = "─────";

impl Cli {
    /// Makes a plan that only creates, in one run of the CLI. `None` if the plan fails, creates
    /// nothing, or changes an object that exists.
    pub fn plan_creations(&self, options: &Options, looks: &Options) -> Result<Option<Planned>> {
        let file = PlanFile::new()?;
        let mut command = self.command("plan", options, None)?;
        command.args(looks.only(&["no-color", "show-sensitive"]).iter().map(|it| it.word()));
        command.args(["-input=false", "-out"]).arg(file.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let output =
            progress::while_planning(|_| interrupt::run(&mut command, Child::wait_with_output))?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let Some(created) = created_in(&printed).filter(|_| output.status.success()) else {
            return Ok(None);
        };
        let lines = printed.split_inclusive('\n');
        let rendering = lines.take_while(|line| !without_colours(line).starts_with(RULE)).collect();
        Ok(Some(Planned {
            plan: Some(plan_of(&created)?),
            file: Some(file),
            rendering: Some(rendering),
            ..Planned::default()
        }))
    }
}

/// The instances that a printed plan creates, if its summary has just those.
fn created_in(printed: &str) -> Option<Vec<Address>> {
    let mut created = Vec::new();
    // Every value is indented further than these lines.
    for line in printed.lines().map(without_colours) {
        if let Some(summary) = line.strip_prefix("Plan: ") {
            let expected = format!("{} to add, 0 to change, 0 to destroy.", created.len());
            return (summary == expected && !created.is_empty()).then_some(created);
        }
        if let Some(address) =
            line.strip_prefix("  # ").and_then(|it| it.strip_suffix(" will be created"))
        {
            created.push(address.parse().ok()?);
        }
    }
    None
}

fn without_colours(line: &str) -> String {
    let mut pieces = line.split('\x1b');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| text + piece.split_once('m').map_or("", |(_, rest)| rest))
}

/// A plan that creates these instances, with every value taken for unknown.
fn plan_of(created: &[Address]) -> Result<Plan> {
    let change = |address: &Address| {
        let kind = address.name().split('.').next();
        json!({ "address": address, "type": kind, "change": { "actions": ["create"], "after_unknown": true } })
    };
    let changes: Vec<_> = created.iter().map(change).collect();
    Plan::parse(json!({ "planned_values": {}, "resource_changes": changes }).to_string().as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plan_that_just_creates_is_taken() {
        let one =
            "\x1b[1m  # a.b[\"c\"]\x1b[0m will be created\x1b[0m\n  + resource \"a\" \"b\" {}\n";
        let created = |summary: &str| created_in(&format!("{one}\x1b[1mPlan:\x1b[0m {summary}\n"));
        let expected = vec![r#"a.b["c"]"#.parse().unwrap()];
        assert_eq!(created("1 to add, 0 to change, 0 to destroy."), Some(expected));
        for summary in [
            "2 to add, 0 to change, 0 to destroy.",
            "1 to add, 1 to change, 0 to destroy.",
            "1 to add, 0 to change, 1 to destroy.",
            "1 to import, 1 to add, 0 to change, 0 to destroy.",
            "1 to add, 0 to change, 0 to destroy, 1 to forget.",
        ] {
            assert_eq!(created(summary), None, "{summary}");
        }
        assert_eq!(
            created_in(&format!("{one}    Plan: 1 to add, 0 to change, 0 to destroy.\n")),
            None
        );
    }
}
