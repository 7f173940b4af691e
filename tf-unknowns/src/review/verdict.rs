//! Judging a change of the plan by the same change in the trial.

use super::difference::{ValueDifference, all_keys, differences};
use super::report::Verdict;
use crate::address::syntax::attribute_path;
use crate::plan::{Action, Change};
use crate::source::expr::Key;

const BY_TRIGGERS: &str = "replace_by_triggers";

pub struct Judgement {
    pub verdict: Verdict,
    pub forced_by: Vec<String>,
    /// Whether the verdict is open, and goes by what `replace_triggered_by` names.
    pub is_triggered: bool,
    pub differences: Vec<(ValueDifference, Verdict)>,
}

/// Judges a change of the plan by `tried`, the same change in the trial. That is missing if there
/// was no trial, or it did not come this far.
pub fn judge(planned: &Change, tried: Option<&Change>) -> Judgement {
    let names = all_keys(planned.whole()).into_iter();
    let mut differences: Vec<_> = names.flat_map(|it| compare(planned, tried, &[it])).collect();
    let (mut forced_by, mut is_triggered) = (Vec::new(), false);
    let verdict = match planned.action() {
        Action::Update if planned.previous_address.is_some() || planned.imports() => {
            of_update(&differences, tried).min(Verdict::Certain)
        }
        Action::Update => of_update(&differences, tried),
        Action::Replace => {
            // The new object is planned from nothing, so the provider has not kept the old forms.
            differences.retain(|(difference, _)| !difference.is_of_form);
            forced_by = forces(planned);
            is_triggered = tried.unwrap_or(planned).has_reason(BY_TRIGGERS);
            of_replacement(planned, tried, is_triggered)
        }
        Action::Create | Action::Destroy | Action::Nothing | Action::Read => Verdict::Certain,
    };
    Judgement { verdict, forced_by, is_triggered, differences }
}

/// The verdict of an update. Only the provider's own "no change" makes an update noise.
fn of_update(differences: &[(ValueDifference, Verdict)], tried: Option<&Change>) -> Verdict {
    match differences.iter().map(|(_, verdict)| *verdict).min() {
        Some(verdict) => verdict,
        None if tried.is_some_and(|it| it.action() == Action::Nothing) => Verdict::Noise,
        // No value changes, but whether one is sensitive.
        None => Verdict::Certain,
    }
}

/// The verdict of a replacement. The trial is told to replace the object too, and still says which
/// attributes would force that by themselves.
fn of_replacement(planned: &Change, tried: Option<&Change>, is_triggered: bool) -> Verdict {
    let has_cause = planned.has_reason(BY_TRIGGERS) || !planned.replace_paths().is_empty();
    if is_asked_for(planned).is_some() || !has_cause {
        return Verdict::Certain;
    }
    let still_forcing = tried.unwrap_or(planned).replace_paths();
    let forcing = still_forcing.iter().flat_map(|path| compare(planned, tried, path));
    let is_shown = planned.replace_paths().iter().any(|path| planned.at(path).surely_changes());
    match forcing.map(|(_, verdict)| verdict).chain(is_shown.then_some(Verdict::Certain)).min() {
        Some(verdict) => verdict,
        None if is_triggered || !still_forcing.is_empty() => Verdict::Follows,
        None => Verdict::Noise,
    }
}

fn forces(planned: &Change) -> Vec<String> {
    let paths = planned.replace_paths();
    let triggers = planned.has_reason(BY_TRIGGERS).then_some("replace_triggered_by");
    let others = is_asked_for(planned).into_iter().chain(triggers).map(String::from);
    others.chain(paths.iter().map(|path| attribute_path(path))).collect()
}

fn is_asked_for(planned: &Change) -> Option<&'static str> {
    match planned.action_reason.as_deref()? {
        "replace_because_tainted" => Some("taint"),
        "replace_by_request" => Some("-replace"),
        _ => None,
    }
}

/// The differences at a path, each with its verdict. The trial is asked only about what the plan
/// does not know.
fn compare(
    planned: &Change,
    tried: Option<&Change>,
    path: &[Key],
) -> Vec<(ValueDifference, Verdict)> {
    let shown = differences(planned.at(path), path);
    let as_shown = |difference: ValueDifference| match difference.is_sure {
        true => (difference, Verdict::Certain),
        false => (difference, Verdict::Follows),
    };
    let Some(tried) = tried.filter(|_| planned.at(path).has_unknown()) else {
        return shown.into_iter().map(as_shown).collect();
    };
    let found = differences(tried.at(path), path);
    // What the plan shows is never noise, whatever the trial says.
    if found.is_empty() {
        return shown.into_iter().filter(|it| it.is_sure).map(as_shown).collect();
    }
    let judged = |difference: ValueDifference| match difference.is_sure
        && !shown.iter().any(|it| it.is_same_as(&difference))
    {
        true => (difference, Verdict::Hidden),
        false => as_shown(difference),
    };
    found.into_iter().map(judged).collect()
}
