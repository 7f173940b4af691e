//! What the module says to the person who reviews a plan.

use std::collections::BTreeSet;

use provider_runtime::value::{Path, Step};
use provider_runtime::{Diagnostic, Value};

use super::records::Source;
use super::{Marked, Secrets};

pub const WAITING: &str =
    "Something in `wait_for` is true or unknown, so `value` counts as unknown.";

pub const PUT_OFF: &str = "A depends_on around this module waits for a pending change, so `value` \
    counts as unknown under `tolerate_depends_on`.";

const MAX_PATHS: usize = 10;

/// The warning of a plan that builds on a stand-in. Reviewers tell the two apart by their summaries.
pub fn stand_in_warning(source: Source, reason: &str) -> Option<Diagnostic> {
    let (summary, risk) = match source {
        Source::Memory => (
            "last_known: using the remembered value",
            "What is remembered may name objects that this plan replaces or destroys.",
        ),
        Source::Initial => (
            "last_known: nothing is remembered, so this plan uses `initial`, and destroys any \
             instance that it does not list",
            "If instances exist already, list them in `initial`. If the module was renamed, add a \
             `moved` block.",
        ),
        Source::Value | Source::Nothing | Source::PutOff => return None,
    };
    let detail =
        format!("{reason}\n\n{risk} Another apply is needed if the value turns out different.");
    Some(Diagnostic::warning(summary, detail))
}

pub fn another_apply_warning() -> Diagnostic {
    Diagnostic::warning(
        "Another apply is needed",
        "This apply built on a stand-in from last_known, and the value turned out different or is \
         still waited for. Plan and apply again to catch up.",
    )
}

/// Where the value is unknown, and what would do without a stand-in.
pub fn unknown_value(marked: &Marked) -> String {
    let mut paths = BTreeSet::new();
    collect_unknown(&marked.value, &marked.secrets, &Path::default(), &mut paths);
    let mut listed: Vec<String> = paths.iter().take(MAX_PATHS).cloned().collect();
    if paths.len() > MAX_PATHS {
        listed.push(format!("and {} more", paths.len() - MAX_PATHS));
    }
    let advice = match marked.value {
        Value::Map(..) | Value::Object(_) => {
            " Its keys are known, so a for_each over `value` itself needs no stand-in."
        }
        Value::List(..) | Value::Tuple(_) => {
            " Its length is known, so the stable_keys module needs no stand-in."
        }
        Value::Set(..) => {
            " If it is `toset(list)`, the stable_keys module takes the list and needs no stand-in."
        }
        _ => "",
    };
    format!("Unknown until apply: {}.{advice}", listed.join(", "))
}

/// A path ends where a secret begins, since the keys inside it are secret too.
fn collect_unknown(value: &Value, secrets: &Secrets, path: &Path, paths: &mut BTreeSet<String>) {
    if !value.is_known() {
        paths.insert(format!("value{path}"));
    } else if *secrets != Secrets::Whole {
        for (step, part) in value.children() {
            let secrets = match &step {
                Step::Attribute(key) | Step::Key(key) => secrets.within(key),
                Step::Index(position) => secrets.within(&position.to_string()),
                Step::Element => Secrets::None,
            };
            collect_unknown(part, &secrets, &path.join(step), paths);
        }
    } else if !value.is_fully_known() {
        paths.insert(format!("a sensitive part of value{path}"));
    }
}
