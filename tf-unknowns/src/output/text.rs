//! A report for people, laid out as rustc's errors are: the place, the causes, and a change to paste.

use std::collections::HashSet;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer};

use super::{grouping, snippets, wording};
use crate::explain::{Cause, Item, Problem, ProblemKind, Reason, Report, TrailStep};
use crate::remedy::{self, Advice, Edit, Remedy};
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
        traced: HashSet::new(),
        advised: Vec::new(),
    };
    let mut text = String::new();
    for problems in grouping::problems(&advice.problems()) {
        let (problems, remedies): (Vec<_>, Vec<_>) = problems.into_iter().copied().unzip();
        writer.problem(&problems, &remedies);
        text += &renderer.render(&std::mem::take(&mut writer.groups));
        text += "\n\n";
    }
    text
}

/// What is not a problem with a cause: the CLI's other errors, and the limits of the answer.
pub fn remarks(report: &Report) -> String {
    let errors = report.errors.iter().map(|error| format!("{error}\n"));
    let warnings = wording::warnings(report).into_iter().map(|it| format!("warning: {it}\n"));
    errors.chain(warnings).chain(report.doubts.iter().map(|it| format!("error: {it}\n"))).collect()
}

struct Writer<'a> {
    files: &'a Files,
    /// That of the problem, which its causes need not show again.
    place: Option<Span>,
    groups: Vec<Group<'a>>,
    /// The instances whose own causes have been printed.
    told: HashSet<(&'a Item, &'a [String], Option<Span>)>,
    /// The attributes whose trails have been printed, with where those end.
    traced: HashSet<(&'a Item, Option<&'a str>, Option<Span>)>,
    advised: Vec<Remedy>,
}

impl<'a> Writer<'a> {
    fn problem(&mut self, problems: &[&'a Problem], remedies: &[&Remedy]) {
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
        let remedy = remedy::for_all(remedies);
        if self.advised.iter().any(|earlier| earlier.is_same_change(&remedy)) {
            let title = format!("as above, {}", remedy.summary);
            self.groups.push(Group::with_title(Level::HELP.secondary_title(title)));
        } else {
            self.remedy(&remedy, "help");
        }
        for other in remedy.alternatives.iter().take(MAX_ALTERNATIVES) {
            if !self.advised.iter().any(|earlier| earlier.is_same_change(other)) {
                self.remedy(other, "or");
            }
        }
        self.advised.extend(remedy.alternatives.iter().take(MAX_ALTERNATIVES).cloned());
        self.advised.push(remedy);
    }

    fn causes(&mut self, causes: Vec<&'a Cause>, name: &'static str) {
        for causes in grouping::causes(causes) {
            let first = causes[0];
            let name = match (first.reason, first.is_exact) {
                (Reason::Candidate, _) => "candidate",
                (_, false) => "one of",
                (_, true) => name,
            };
            let sentence = wording::cause(&causes);
            let end = first.trail.last().map(|step| step.span);
            if !self.traced.insert((&first.address, first.attribute.as_deref(), end))
                && end.is_some()
            {
                let title = Level::NOTE.with_name(name).secondary_title(sentence + ", as above");
                self.groups.push(Group::with_title(title));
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

    /// The user's own lines are shown. The whole trail is named, unless they are all of it.
    fn trail(&self, mut group: Group<'a>, cause: &'a Cause) -> Group<'a> {
        if matches!(&cause.trail[..], [only] if Some(only.span) == self.place) {
            return group;
        }
        let mut own: Vec<_> =
            cause.trail.iter().filter(|step| self.files.of(step.span).is_users).collect();
        if own.is_empty() {
            own.extend(cause.trail.last());
        }
        let shown = &own[own.len().saturating_sub(MAX_LINES)..];
        let is_last =
            |step: &TrailStep| cause.trail.last().is_some_and(|last| last.span == step.span);
        let label = |step| if is_last(step) { wording::link(&cause.link) } else { "" };
        for steps in shown.chunk_by(|a, b| a.span.file == b.span.file) {
            let marks: Vec<_> = steps.iter().map(|step| (step.span, label(step))).collect();
            group = group.element(snippets::marked(self.files, &marks, AnnotationKind::Context));
        }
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

    fn remedy(&mut self, remedy: &Remedy, name: &'static str) {
        let mut group =
            Group::with_title(Level::HELP.with_name(name).secondary_title(remedy.summary.clone()));
        let (additions, replacements): (Vec<_>, Vec<_>) =
            remedy.edits.iter().partition(|it| it.old.is_empty());
        let is_near = |a: &&Edit, b: &&Edit| {
            a.place.file == b.place.file && b.place.line <= a.place.line + a.old.lines().count()
        };
        for edits in replacements.chunk_by(is_near) {
            let patches: Vec<_> =
                edits.iter().filter_map(|it| Some((it.span?, it.new.clone()))).collect();
            group = group.element(snippets::patched(self.files, patches));
        }
        for Edit { place, new, .. } in additions {
            let message = format!("to {}:\n{}", place.file, new.trim());
            group = group.element(Level::NOTE.with_name("add").message(message));
        }
        if let Some(command) = &remedy.command {
            group = group.element(Level::NOTE.with_name("run").message(command.clone()));
        }
        if let Some(asserts) = &remedy.asserts {
            group = group.element(Level::NOTE.with_name("you assert").message(asserts.clone()));
        }
        self.groups.push(group);
    }
}
