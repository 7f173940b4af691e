//! The sentences of a review.

use crate::explain::Reason;
use crate::output::wording::{listed, quoted};
use crate::plan::Action;
use crate::review::{Judged, Placeholder, Review, Root, RootKind, Unread, Verdict};
use crate::source::Place;

const VERDICTS: [Verdict; 4] =
    [Verdict::Hidden, Verdict::Certain, Verdict::Follows, Verdict::Noise];

/// The review's first line, such as "4 changes: 1 certain, 3 noise."
pub fn summary(review: &Review) -> String {
    if review.changes.is_empty() {
        let has_failed = !review.errors.is_empty() || !review.doubts.is_empty();
        return if has_failed { "There is no review." } else { "No resource changes." }.to_owned();
    }
    let changes = counted(review.changes.len(), "change");
    let preview = if review.placeholders.is_empty() { "" } else { "A preview of " };
    format!("{preview}{changes}: {}.", tally(&Vec::from_iter(&review.changes)))
}

/// How many changes have each verdict, such as "1 hidden, 3 noise".
pub fn tally(changes: &[&Judged]) -> String {
    let of = |verdict| {
        let count = changes.iter().filter(|change| change.verdict == verdict).count();
        (count > 0).then(|| format!("{count} {}", name(verdict)))
    };
    VERDICTS.into_iter().filter_map(of).collect::<Vec<_>>().join(", ")
}

pub fn name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Hidden => "hidden",
        Verdict::Certain => "certain",
        Verdict::Follows => "follows",
        Verdict::Noise => "noise",
    }
}

/// What happens to the object, such as "will be updated in `tags.Name`".
pub fn fate(change: &Judged, root: Option<&Root>) -> String {
    let hangs_on_keys = root.is_some_and(|root| root.kind == RootKind::Keys);
    let verb = if hangs_on_keys && change.action != Action::Create { "may" } else { "will" };
    let shown = change.attributes.iter().filter(|it| it.verdict == Verdict::Certain);
    let shown: Vec<_> = shown.map(|it| it.path.clone()).collect();
    let forgets = change.actions.iter().any(|action| action == "forget");
    let action = match change.action {
        Action::Create => Some("created".to_owned()),
        Action::Update if shown.is_empty() => Some("updated".to_owned()),
        Action::Update => Some(format!("updated in {}", quoted(&shown))),
        Action::Replace if change.forced_by.is_empty() => Some("replaced".to_owned()),
        Action::Replace if change.verdict == Verdict::Noise && !shown.is_empty() => {
            let forced_by = quoted(&change.forced_by);
            Some(format!("replaced, forced by {forced_by}, and also differs in {}", quoted(&shown)))
        }
        Action::Replace => Some(format!("replaced, forced by {}", quoted(&change.forced_by))),
        Action::Destroy if forgets => Some("left in place and no longer managed".to_owned()),
        Action::Destroy if change.is_deposed => Some("rid of a deposed object".to_owned()),
        Action::Destroy => Some("destroyed".to_owned()),
        Action::Nothing | Action::Read => None,
    };
    let moved = change.previous_address.as_ref().map(|address| format!("moved from {address}"));
    let imported = change.is_imported.then(|| "imported".to_owned());
    let all: Vec<_> = [moved, imported, action].into_iter().flatten().collect();
    format!("{verb} be {}", all.join(" and "))
}

/// The first line about a root cause, such as "`depends_on` at main.tf:15 puts off 6 reads, which
/// show as 7 changes".
pub fn headline(root: &Root, changes: &[&Judged]) -> String {
    let replaced = changes.iter().filter(|change| change.action == Action::Replace).count();
    let changes = match (changes.len(), replaced) {
        (all, 0) => counted(all, "change"),
        (all, _) if all == replaced => counted(all, "replacement"),
        (all, 1) => format!("{all} changes, 1 of them a replacement"),
        (all, _) => format!("{all} changes, {replaced} of them replacements"),
    };
    let reads = counted(root.reads.len(), "read");
    let show = if root.reads.len() == 1 { "shows" } else { "show" };
    let at = at(root.place.as_ref());
    let wait = match root.kind {
        RootKind::DependsOn => format!("`depends_on`{at} puts"),
        RootKind::Reference(_) if !root.is_editable => format!("A module's own references{at} put"),
        RootKind::Reference(_) if root.reads.len() == 1 => format!("A reference{at} puts"),
        RootKind::Reference(_) => format!("References, the first{at}, put"),
        _ => return format!("{}: {changes}", capitalised(&reason(root))),
    };
    format!("{wait} off {reads}, which {show} as {changes}")
}

/// Why the plan does not know the changes under this root.
pub fn reason(root: &Root) -> String {
    let subjects = listed(root.subjects.iter().cloned());
    let at = at(root.place.as_ref());
    match &root.kind {
        RootKind::DependsOn | RootKind::Reference(_) => {
            let wait = if root.reads.len() == 1 { "read waits" } else { "reads wait" };
            format!("the {wait} for the change of {subjects}")
        }
        RootKind::Unknown(reason) => {
            let fate = match reason {
                Reason::Created => "will be created",
                Reason::Replaced => "will be replaced",
                Reason::Updated => "will be updated",
                Reason::Destroyed => "will be destroyed",
                Reason::ReadAtApply => "will be read during apply",
                Reason::NeverKnown | Reason::Candidate => "is unknown until apply",
            };
            format!("a value{at} comes from {subjects}, which {fate}")
        }
        RootKind::Unread(unread) => {
            let why = match unread {
                Unread::RunsSomething => "it runs something",
                Unread::NeverReadBefore => "it has never been read",
                Unread::DependsOnPhase => "its result depends on when it is read",
                Unread::ObjectIsNew => "it waits for an object to be created or destroyed",
                Unread::ReadsWhatChanges => "it reads what an update is about to change",
                Unread::WaitIsUntraced => "the source does not show what it waits for",
                Unread::ReadFails => "its read, or one before it, fails now",
            };
            format!("a value{at} comes from {subjects}, which is left to the apply as {why}")
        }
        RootKind::Keys => "the keys of a block are unknown".to_owned(),
        RootKind::Untraced => {
            format!("a value{at} is left to the apply for no cause in the source")
        }
    }
}

/// How to be rid of the noise under this root.
pub fn remedy(root: &Root) -> Option<&'static str> {
    Some(match (&root.kind, root.is_editable) {
        (RootKind::DependsOn, true) => {
            "apply that change first with -target, or drop the `depends_on` if no read needs it"
        }
        (RootKind::Reference(_), true) => {
            "refer to the resource through a local, for which a read does not wait"
        }
        (RootKind::DependsOn | RootKind::Reference(_), false) => {
            "apply that change first with -target, and the next plan has no read to put off"
        }
        (RootKind::Unknown(_) | RootKind::Unread(_) | RootKind::Keys | RootKind::Untraced, _) => {
            return None;
        }
    })
}

pub fn placeholder(it: &Placeholder) -> String {
    let causes = listed(it.causes.iter().map(|cause| cause.address.to_string()));
    let wait = if causes.is_empty() { "are unknown".into() } else { format!("wait for {causes}") };
    format!("The keys of {}{} {wait}", it.address, at(it.place.as_ref()))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn at(place: Option<&Place>) -> String {
    place.map(|place| format!(" at {place}")).unwrap_or_default()
}

fn capitalised(sentence: &str) -> String {
    let (first, rest) = sentence.split_at(1);
    first.to_uppercase() + rest
}
