//! The sentences of a report.

use std::collections::HashSet;

use crate::explain::{Cause, Link, Problem, ProblemKind, Reason, Report};
use crate::plan::{Action, Plan};
use crate::remedy::{Class, Remedy};
use crate::walk::Aspect;

const MAX_LISTED: usize = 3;

pub fn title(problems: &[&Problem]) -> String {
    let addresses = listed(problems.iter().map(|problem| problem.address.to_string()));
    let arguments = quoted(&problems[0].arguments);
    match problems[0].kind {
        ProblemKind::Count => format!("the `count` of {addresses} is unknown until apply"),
        ProblemKind::ForEach => {
            format!("the `for_each` keys of {addresses} are unknown until apply")
        }
        ProblemKind::Enabled => format!("whether {addresses} is enabled is unknown until apply"),
        ProblemKind::ImportId => format!("what to import into {addresses} is unknown until apply"),
        ProblemKind::ProviderKey => {
            format!("which provider instance {addresses} uses is unknown until apply")
        }
        ProblemKind::PreventDestroy => {
            format!("whether {addresses} may be destroyed is unknown until apply")
        }
        ProblemKind::ActionCondition => {
            format!("whether {addresses} invokes its actions is unknown until apply")
        }
        ProblemKind::Provider => format!("{addresses} cannot know its {arguments} until apply"),
        ProblemKind::Replacement => {
            format!("{addresses} will be replaced only because the plan does not know {arguments}")
        }
        ProblemKind::Unknown => format!("{addresses}: (known after apply)"),
    }
}

pub fn label(kind: ProblemKind) -> &'static str {
    match kind {
        ProblemKind::Count
        | ProblemKind::Enabled
        | ProblemKind::ImportId
        | ProblemKind::ProviderKey
        | ProblemKind::PreventDestroy
        | ProblemKind::ActionCondition => "this must be known at plan",
        ProblemKind::ForEach => "its keys must be known at plan",
        ProblemKind::Provider => "the provider is configured with this at plan",
        ProblemKind::Replacement => "unknown, so it counts as changed",
        ProblemKind::Unknown => "",
    }
}

/// The sentence for a group of causes, such as "a.b.id is unknown, because a.b will be created".
pub fn cause(causes: &[&Cause]) -> String {
    let first = causes[0];
    let instances = listed(causes.iter().map(|cause| cause.address.to_string()));
    let is_one = causes.iter().all(|cause| cause.address == first.address);
    let attributes: Vec<_> = causes.iter().filter_map(|cause| cause.attribute.clone()).collect();
    let subject = match &attributes[..] {
        [] => return format!("{instances} {}", fate(first)),
        [only, rest @ ..] if is_one && rest.iter().all(|it| it == only) => {
            format!("{instances}.{only} is")
        }
        [only, rest @ ..] if rest.iter().all(|it| it == only) => {
            format!("`{only}` of {instances} is")
        }
        _ => format!("{} of {instances} are", quoted(&attributes)),
    };
    let owner = match (is_one, first.reason) {
        (true, Reason::ReadAtApply) => "the data source",
        (true, _) => "the resource",
        (false, _) => "each",
    };
    match (&first.link, first.reason) {
        (_, Reason::Candidate) => format!("{subject} perhaps unknown"),
        (Link::Configured(_), _) => format!("{subject} set to something unknown"),
        _ => format!("{subject} unknown, because {owner} {}", fate(first)),
    }
}

fn fate(cause: &Cause) -> String {
    let arguments = quoted(&cause.arguments);
    let (what, why) = match cause.reason {
        Reason::Created => ("will be created", ""),
        Reason::Replaced => ("will be replaced", ", forced by "),
        Reason::Updated => ("will be updated", " in "),
        Reason::Destroyed => ("will be destroyed", ""),
        Reason::ReadAtApply => ("will be read during apply", ", held back by "),
        Reason::NeverKnown => ("is unknown in every plan", ""),
        Reason::Candidate => ("is perhaps unknown", ""),
    };
    if arguments.is_empty() || why.is_empty() {
        what.to_owned()
    } else {
        format!("{what}{why}{arguments}")
    }
}

/// The label on the last reference of a trail.
pub fn link(link: &Link) -> &'static str {
    match link {
        Link::DependsOn => "the read waits for this",
        Link::Reference => "a data source waits for any change of a resource that it refers to",
        Link::Trigger => "any change of this forces the replacement",
        Link::Computed(aspect) | Link::Configured(aspect) => match aspect {
            Aspect::Value | Aspect::Zero | Aspect::Way => "its value is needed",
            Aspect::Keys => "its keys are needed",
            Aspect::Length | Aspect::Elements => "its length is needed",
            Aspect::Null => "it is tested for null",
            Aspect::Empty => "it is tested for being empty",
            Aspect::Equals(text) if text.is_empty() => "it is tested for being empty",
            Aspect::Equals(_) => "it is compared with a string",
            Aspect::StartsWith(_) => "it is tested for a prefix",
        },
    }
}

/// The name and the text of the note that gives an edit's class, and says that it is untried.
pub fn standing(remedy: &Remedy) -> Option<(&'static str, String)> {
    let fix = format!("`tf-unknowns fix{}` proves and writes it", accept_options(remedy));
    Some(match (remedy.class?, remedy.is_complete && remedy.targets.is_empty()) {
        (Class::Safe, _) => {
            ("safe, not yet tried", format!("it means the same for every value; {fix}"))
        }
        (Class::Asserts, true) => ("not yet tried", fix),
        (Class::Asserts, false) => ("not yet tried", "it is for you to finish".to_owned()),
    })
}

/// The `--accept` options that `fix` needs for a remedy, each with a space in front.
pub fn accept_options(remedy: &Remedy) -> String {
    remedy.accept.iter().map(|kind| format!(" --accept {kind}")).collect()
}

/// A sentence that suggests `review`, for a plan that passes but may show changes only because it
/// puts off a read.
pub fn review_hint(plan: &Plan) -> Option<String> {
    let count = |action| plan.changes.iter().filter(|it| it.action() == action).count();
    let (reads, changes) = (count(Action::Read), count(Action::Update) + count(Action::Replace));
    let (noun, hide) = if reads == 1 { ("read", "it hides") } else { ("reads", "they hide") };
    (reads > 0 && changes > 0).then(|| {
        format!(
            "This plan puts off {reads} {noun} until apply. To see what {hide}, run \
             `tf-unknowns review`."
        )
    })
}

pub fn warnings(report: &Report) -> Vec<String> {
    let has_candidates = !report.has_plan && !report.problems.is_empty();
    let candidates = "the CLI saved no plan that could be read, so the causes are only candidates from the source";
    let gaps = report.gaps.iter().map(ToString::to_string);
    gaps.chain(has_candidates.then(|| candidates.to_owned())).collect()
}

pub fn quoted(names: &[String]) -> String {
    listed(names.iter().map(|name| format!("`{name}`")))
}

/// The items as "a", "a and b" or "a, b, c and 7 more", with no item twice.
pub fn listed(items: impl Iterator<Item = String>) -> String {
    let mut seen = HashSet::new();
    let mut items: Vec<_> = items.filter(|item| seen.insert(item.clone())).collect();
    if items.len() > MAX_LISTED + 1 {
        let more = format!("{} more", items.len() - MAX_LISTED);
        items.splice(MAX_LISTED.., [more]);
    }
    match &items[..] {
        [] | [_] => items.concat(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}
