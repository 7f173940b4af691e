//! A report for people, laid out like rustc's errors: the place, the causes, and an edit to paste.

use std::collections::{HashMap, HashSet};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer};

use super::{grouping, snippets, wording};
use crate::explain::{Cause, Item, Problem, ProblemKind, Reason, Report, TrailStep};
use crate::plan::Plan;
use crate::remedy::{Advice, Edit, Remedy};
use crate::source::{Files, Span};

/// How many of a trail's last steps in the user's files are shown with their lines.
const MAX_LINES: usize = 3;
const MAX_ALTERNATIVES: usize = 2;
/// How many steps at each end of a long trail are named.
const TRAIL_ENDS: usize = 3;

pub fn problems(advice: &Advice, is_coloured: bool) -> String {
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    let mut writer = Writer {
        files: advice.report.files,
        place: None,
        groups: Vec::new(),
        told: HashSet::new(),
        traced: HashMap::new(),
        advised: Vec::new(),
    };
    let mut text = String::new();
    for problems in grouping::problems(&advice.problems()) {
        let (problems, remedies): (Vec<_>, Vec<_>) = problems.into_iter().copied().unzip();
        writer.problem(&problems, remedies[0]);
        text += &renderer.render(&std::mem::take(&mut writer.groups));
        text += "\n\n";
    }
    text
}

/// The line that points to `review`, if a plan that has no error calls for it.
pub fn next_step(passed: Option<&Plan>) -> String {
    passed.and_then(wording::review_hint).map(|hint| hint + "\n").unwrap_or_default()
}

/// What is not a problem with a cause: the CLI's other errors, and the limits of the answer.
pub fn remarks(report: &Report) -> String {
    let errors = report.errors.iter().map(|error| format!("{error}\n"));
    let warnings = wording::warnings(report).into_iter().map(|it| format!("warning: {it}\n"));
    errors.chain(warnings).chain(report.doubts.iter().map(|it| format!("error: {it}\n"))).collect()
}

/// An instance, its attribute, and the last step to it.
type TrailEnd<'a> = (&'a Item, Option<&'a str>, Option<Span>);

struct Writer<'a> {
    files: &'a Files,
    /// The span of the problem being printed, which its causes need not show again.
    place: Option<Span>,
    groups: Vec<Group<'a>>,
    /// The instances whose own causes have been printed.
    told: HashSet<(&'a Item, &'a [String], Option<Span>)>,
    /// The steps that earlier trails have taken to each end.
    traced: HashMap<TrailEnd<'a>, HashSet<Span>>,
    advised: Vec<&'a Remedy>,
}

impl<'a> Writer<'a> {
    fn problem(&mut self, problems: &[&'a Problem], remedy: &'a Remedy) {
        let first = problems[0];
        self.place = first.span;
        let level = if first.kind == ProblemKind::Unknown { Level::NOTE } else { Level::ERROR };
        let title = level.primary_title(wording::title(problems));
        self.groups.push(match first.span {
            Some(span) => title.element(snippets::marked(
                self.files,
                &[(span, wording::label(first.kind))],
                AnnotationKind::Primary,
            )),
            None => title.element(Origin::path(&first.place.file).line(first.place.line)),
        });
        self.causes(problems.iter().flat_map(|problem| &problem.causes).collect(), "cause");
        for note in &remedy.notes {
            self.groups.push(Group::with_title(Level::NOTE.secondary_title(note)));
        }
        if self.advised.iter().any(|earlier| earlier.is_same_change(remedy)) {
            let title = format!("as above, {}", remedy.summary);
            self.groups.push(Group::with_title(Level::HELP.secondary_title(title)));
        } else {
            self.remedy(remedy, "help");
        }
        for other in remedy.alternatives.iter().take(MAX_ALTERNATIVES) {
            if !self.advised.iter().any(|earlier| earlier.is_same_change(other)) {
                self.remedy(other, "or");
            }
        }
        self.advised.extend(remedy.alternatives.iter().take(MAX_ALTERNATIVES));
        self.advised.push(remedy);
    }

    fn causes(&mut self, causes: Vec<&'a Cause>, name: &'static str) {
        for causes in grouping::causes(causes, self.files) {
            let first = causes[0];
            let name = match (first.reason, first.is_exact) {
                (Reason::Candidate, _) => "candidate",
                (_, false) => "one of",
                (_, true) => name,
            };
            let sentence = wording::cause(&causes);
            let end = first.trail.last().map(|step| step.span);
            let way = (&first.address, first.attribute.as_deref(), end);
            let earlier = self.traced.get(&way).filter(|_| end.is_some());
            let own_lines = earlier.map(|earlier| self.own_lines(first, earlier));
            self.traced.entry(way).or_default().extend(first.trail.iter().map(|step| step.span));
            if let Some(steps) = own_lines {
                let title = Level::NOTE.with_name(name).secondary_title(sentence + ", as above");
                self.groups.push(self.with_steps(Group::with_title(title), &steps, first));
                continue;
            }
            let title = Level::NOTE.with_name(name).secondary_title(sentence);
            let mut group = self.trail(Group::with_title(title), first);
            let behind: Vec<_> = causes.iter().flat_map(|cause| &cause.causes).collect();
            let next_step = behind.first().and_then(|it| it.trail.first()).map(|step| step.span);
            let is_new = self.told.insert((&first.address, &first.arguments, next_step));
            if !is_new && !behind.is_empty() {
                group = group.element(Level::NOTE.message("what is behind that is shown above"));
            }
            self.groups.push(group);
            if is_new {
                self.causes(behind, "because");
            }
        }
    }

    /// Adds a cause's trail to the group: the last steps in the user's files with their source
    /// lines, and then a list of the whole trail, unless those steps are all of it.
    fn trail(&self, group: Group<'a>, cause: &'a Cause) -> Group<'a> {
        if matches!(&cause.trail[..], [only] if Some(only.span) == self.place) {
            return group;
        }
        let mut own: Vec<_> =
            cause.trail.iter().filter(|step| self.files.of(step.span).is_users).collect();
        if own.is_empty() {
            own.extend(cause.trail.last());
        }
        let shown = &own[own.len().saturating_sub(MAX_LINES)..];
        let group = self.with_steps(group, shown, cause);
        if shown.len() == cause.trail.len() {
            return group;
        }
        let mut lines: Vec<_> =
            cause.trail.iter().map(|it| format!("{} at {}", it.name, it.place)).collect();
        if lines.len() > 2 * TRAIL_ENDS + 1 {
            let middle = TRAIL_ENDS..lines.len() - TRAIL_ENDS;
            lines.splice(middle.clone(), [format!("... {} more", middle.len())]);
        }
        group.element(Level::NOTE.with_name("trail").message(lines.join("\n")))
    }

    /// The steps in the user's files by which this problem reaches a cause that has been printed
    /// before. Those that no earlier trail passed are preferred, since they say most.
    fn own_lines(&self, cause: &'a Cause, earlier: &HashSet<Span>) -> Vec<&'a TrailStep> {
        let is_marked = |step: &TrailStep| self.place.is_some_and(|it| it.contains(step.span));
        let own = cause.trail.iter().filter(|step| self.files.of(step.span).is_users);
        let own: Vec<_> = own.collect();
        let new = own.iter().copied().filter(|it| !earlier.contains(&it.span) && !is_marked(it));
        let new: Vec<_> = new.collect();
        match own.first() {
            Some(first) if new.is_empty() && !is_marked(first) => vec![first],
            _ => new[new.len().saturating_sub(MAX_LINES)..].to_vec(),
        }
    }

    fn with_steps(&self, mut group: Group<'a>, steps: &[&TrailStep], cause: &Cause) -> Group<'a> {
        let is_last =
            |step: &TrailStep| cause.trail.last().is_some_and(|last| last.span == step.span);
        let label = |step| if is_last(step) { wording::link(&cause.link) } else { "" };
        for steps in steps.chunk_by(|a, b| a.span.file == b.span.file) {
            let marks: Vec<_> = steps.iter().map(|step| (step.span, label(step))).collect();
            group = group.element(snippets::marked(self.files, &marks, AnnotationKind::Context));
        }
        group
    }

    fn remedy(&mut self, remedy: &Remedy, name: &'static str) {
        let mut group =
            Group::with_title(Level::HELP.with_name(name).secondary_title(remedy.summary.clone()));
        let (replacements, additions): (Vec<_>, Vec<_>) =
            remedy.edits.iter().partition(|it| it.span.is_some());
        let is_near = |a: &&Edit, b: &&Edit| {
            a.place.file == b.place.file && b.place.line <= a.place.line + a.old.lines().count()
        };
        for edits in replacements.chunk_by(is_near) {
            let patches: Vec<_> =
                edits.iter().filter_map(|it| Some((it.span?, it.new.clone()))).collect();
            group = group.element(snippets::patched(self.files, patches));
        }
        let added = |it: &Edit| ("add", format!("to {}:\n{}", it.place.file, it.new.trim()));
        let notes = (additions.into_iter().map(added))
            .chain(remedy.command.clone().map(|command| ("run", command)))
            .chain(remedy.asserts.clone().map(|asserts| ("you assert", asserts)))
            .chain(wording::standing(remedy));
        for (name, message) in notes {
            group = group.element(Level::NOTE.with_name(name).message(message));
        }
        self.groups.push(group);
    }
}
