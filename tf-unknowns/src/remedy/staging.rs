//! Applying the causes first, with `-target`.

use std::collections::{BTreeSet, HashSet};

use super::{Remedy, RemedyKind};
use crate::explain::Reason;
use crate::explain::finding::{Finding, Necessity, at_any_depth};
use crate::source::Place;
use crate::terraform::Cli;

/// Nothing if a cause would be just as unknown after the apply.
pub fn staging(findings: &[Finding], cli: &Cli, place: Place) -> Option<Remedy> {
    let all = at_any_depth(findings);
    let targets = targets(findings);
    if targets.is_empty() || all.iter().any(|it| it.reason == Reason::NeverKnown) {
        return None;
    }
    let is_replaced =
        |it: &&&Finding| it.reason == Reason::Replaced && targets.contains(&it.address.to_string());
    let asserts = match all.iter().find(is_replaced) {
        Some(replaced) => format!("{} can go while what uses it is still there", replaced.address),
        None => "this part can be applied before you have seen the plan of the rest".to_owned(),
    };
    Some(Remedy {
        asserts: Some(asserts),
        command: Some(command(cli.name(), &targets)),
        targets: targets.into_iter().collect(),
        ..Remedy::new(
            RemedyKind::Staging,
            "apply the cause first: `tf-unknowns apply` does that and then the rest, or by hand",
            place,
        )
    })
}

/// One remedy for several instances that have the same one but for its targets.
pub fn for_all(remedies: &[&Remedy]) -> Remedy {
    let mut all = remedies[0].clone();
    if let Some((cli, _)) = all.command.as_ref().and_then(|it| it.split_once(" apply -target")) {
        let targets = remedies.iter().flat_map(|remedy| remedy.targets.clone()).collect();
        all.command = Some(command(cli, &targets));
    }
    for alternative in &mut all.alternatives {
        let kind = alternative.kind;
        let others = remedies.iter().flat_map(|remedy| &remedy.alternatives);
        *alternative = for_all(&Vec::from_iter(
            [&*alternative].into_iter().chain(others.filter(|it| it.kind == kind)),
        ));
    }
    all
}

/// The nearest resources that really change. Once they have, a data source is read at plan.
fn targets(findings: &[Finding]) -> BTreeSet<String> {
    let (mut targets, mut seen) = (BTreeSet::new(), HashSet::new());
    let mut waiting = Vec::from_iter(findings);
    while let Some(finding) = waiting.pop() {
        let is_needless =
            finding.behind.necessity == Necessity::Needless && finding.reason == Reason::Replaced;
        match finding.reason {
            _ if is_needless || finding.reason == Reason::ReadAtApply => {
                if seen.insert(finding.behind.id) {
                    waiting.extend(&finding.behind.findings);
                }
            }
            Reason::NeverKnown => {}
            _ => _ = targets.insert(finding.address.to_string()),
        }
    }
    targets
}

pub fn command(cli: &str, targets: &BTreeSet<String>) -> String {
    let options: String = targets.iter().map(|it| format!(" -target={}", shell_word(it))).collect();
    format!("{cli} apply{options}")
}

fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
