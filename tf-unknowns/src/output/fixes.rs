//! What `fix` has done, and what is left and why.

use std::fmt::Write;

use super::wording;
use crate::explain::ProblemKind;
use crate::fix::{Left, Made, Objection, Obstacle, Outcome, Subject};
use crate::remedy::Remedy;

pub fn account(outcome: &Outcome) -> String {
    let mut text = String::new();
    for Made { subject, proposal } in &outcome.made {
        _ = writeln!(text, "fixed: {}: {}", named(subject), proposal.summaries.join("; "));
        for claim in &proposal.claims {
            _ = writeln!(text, "  you assert: {}", claim.text);
        }
    }
    for Left { subject, remedies } in &outcome.left {
        _ = writeln!(text, "left: {}", named(subject));
        for (remedy, obstacle) in remedies {
            _ = writeln!(text, "  - {}", why_not(remedy, obstacle).replace('\n', "\n      "));
        }
    }
    outcome.errors.iter().for_each(|error| _ = writeln!(text, "{error}"));
    outcome.doubts.iter().for_each(|doubt| _ = writeln!(text, "error: {doubt}"));
    text
}

fn named(Subject { kind, address }: &Subject) -> String {
    match kind {
        ProblemKind::Count => format!("the `count` of {address}"),
        ProblemKind::ForEach => format!("the `for_each` of {address}"),
        ProblemKind::Replacement => format!("the replacement of {address}"),
        _ => format!("the unknown in {address}"),
    }
}

fn why_not(remedy: &Remedy, obstacle: &Obstacle) -> String {
    let kind = remedy.kind;
    match (obstacle, &remedy.command) {
        (Obstacle::HasNoEdit, Some(command)) => format!("{}:\n{command}", remedy.summary),
        (Obstacle::HasNoEdit, None) => remedy.summary.clone(),
        (Obstacle::Incomplete, _) => {
            format!("`tf-unknowns explain` shows an edit of kind `{kind}` for you to finish")
        }
        (Obstacle::NotAccepted, _) => {
            let options = wording::accept_options(remedy);
            let asserts = remedy.asserts.as_deref().unwrap_or_default();
            format!("`{}` allows an edit that asserts:\n{asserts}", options.trim_start())
        }
        (Obstacle::Failed(objection), _) => {
            format!("the edit of kind `{kind}` is not proven: {}", objected(objection))
        }
    }
}

fn objected(objection: &Objection) -> String {
    match objection {
        Objection::CannotTry(reason) => reason.clone(),
        Objection::DoesNotParse => "the edited file cannot be parsed".to_owned(),
        Objection::NewError(summary) => format!("its plan fails with a new error, \"{summary}\""),
        Objection::ProblemStays => "its plan still has the problem".to_owned(),
        Objection::NoPlan => "the CLI saved no plan of it that could be read".to_owned(),
        Objection::LosesInstances(block) => format!("its plan has fewer instances of {block}"),
        Objection::Destroys(instance) => {
            format!("its plan destroys or replaces {instance}, which the original may keep")
        }
        Objection::DoesNotReach(instance) => {
            format!("its plan fails before it shows what the new keys do to {instance}")
        }
    }
}
