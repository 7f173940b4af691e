//! What the module says to the person who reviews a plan.

use std::collections::BTreeSet;

use provider_runtime::value::{Literal, Path, Step};
use provider_runtime::{Diagnostic, Value};

use super::decision::Decision;
use super::per_entry::HeldBack;
use super::{Marked, Secrets};

pub const WAITING: &str =
    "Something in `wait_for` is true or unknown, so `value` counts as unknown.";

pub const PUT_OFF: &str = "A depends_on around this module waits for a pending change, so `value` \
    counts as unknown under `tolerate_depends_on`.";

const MAX_PATHS: usize = 10;

/// The warning of a plan that builds on a stand-in. Its summary tells a reviewer whether that is
/// the remembered value or `initial`.
pub fn stand_in_warning(decision: Decision, reason: &str) -> Option<Diagnostic> {
    let (summary, risk) = match decision {
        Decision::UseMemory => (
            "last_known: using the remembered value",
            "What is remembered may name objects that this plan replaces or destroys.",
        ),
        Decision::UseInitial => (
            "last_known: nothing is remembered, so this plan uses `initial`, and destroys any \
             instance that it does not list",
            "If instances exist already, list them in `initial`. If the module was renamed, add a \
             `moved` block. To hand on the unknown itself, set `pass_unknown` in place of `initial`.",
        ),
        Decision::UseValue | Decision::RefuseNoStandIn | Decision::RefusePutOff => return None,
    };
    let detail =
        format!("{reason}\n\n{risk} Another apply is needed if the value turns out different.");
    Some(Diagnostic::warning(summary, detail))
}

/// Why a plan fails, and what to do about it.
pub fn refusal(decision: Decision) -> Option<&'static str> {
    match decision {
        Decision::UseValue | Decision::UseMemory | Decision::UseInitial => None,
        Decision::RefuseNoStandIn => Some(
            "The value is not known yet, nothing is remembered, and `initial` is not set.\n\n\
             If this module was renamed, add a `moved` block from its old name. If no count or \
             for_each depends on the result, set `pass_unknown = true`. Otherwise apply what the \
             value comes from first, with -target, or set `initial` to what exists now: \
             `toset([])` or `{}` if nothing does. A plan that uses `initial` destroys any instance \
             that it does not list.",
        ),
        Decision::RefusePutOff => Some(
            "The value is unknown, and a depends_on around this module waits for a pending change, \
             so the answer cannot be kept until apply. Remove that depends_on, call this module \
             outside the one that has it, or set `tolerate_depends_on = true`.",
        ),
    }
}

pub fn another_apply_warning() -> Diagnostic {
    Diagnostic::warning(
        "Another apply is needed",
        "This apply built on a stand-in from last_known, and the value turned out different or is \
         still waited for. Plan and apply again to catch up.",
    )
}

/// A sentence that names the entries which `per_entry` holds back, since a removal among them waits
/// for another apply. `secrets` are the value's: if all of it is secret, so are its keys.
pub fn held_back(held: &HeldBack<'_>, secrets: &Secrets) -> Option<String> {
    match held {
        HeldBack::Everything => Some(
            "`per_entry` cannot mix the value with this stand-in, so every change to \
             it is held back."
                .to_owned(),
        ),
        HeldBack::Keys(keys) => {
            let names = names_of(keys.iter().map(|key| (*key, *secrets == Secrets::Whole)))?;
            Some(format!(
                "These entries are held back, and so is any removal inside them: {names}."
            ))
        }
        HeldBack::Elements(elements) => {
            let names =
                names_of(elements.iter().map(|it| (&it.value, it.secrets != Secrets::None)))?;
            Some(format!(
                "These elements are held back, since an unknown may be one of them. One that you \
                 removed stays until the next apply: {names}."
            ))
        }
    }
}

/// Lists the values for a message. Each comes with whether it is secret, and those are only
/// counted.
fn names_of<'a>(values: impl Iterator<Item = (&'a Value, bool)>) -> Option<String> {
    let (secret, plain): (Vec<_>, Vec<_>) = values.partition(|(_, is_secret)| *is_secret);
    let mut names: Vec<String> = plain.iter().map(|(it, _)| Literal(it).to_string()).collect();
    if !secret.is_empty() {
        names.push(format!("{} sensitive", secret.len()));
    }
    (!names.is_empty()).then(|| names.join(", "))
}

/// Sentences that say where the value is unknown, and how to do without a stand-in.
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

/// Collects the paths of the unknown parts. A path ends where a secret begins, since the keys
/// inside that are secret too.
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
