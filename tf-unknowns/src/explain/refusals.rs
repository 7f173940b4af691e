//! The gates at which a plan failed. The CLI's error has a file and a line, but no address.

use std::collections::BTreeMap;
use std::fs;

use super::case::Case;
use super::gate::Gate;
use super::problem::ProblemKind;
use super::tracer::Tracer;
use crate::cli::Diagnostic;
use crate::source::{BlockKind, Files, Place, Span};
use crate::walk::{Breadth, Context, Scope};

/// A gate, and each instance of a module that has it.
struct Site<'a> {
    gate: Gate<'a>,
    modules: Vec<Scope<'a>>,
}

/// Also returns the errors that belong to no gate.
pub fn reported<'a>(
    tracer: &mut Tracer<'a>,
    errors: &[Diagnostic],
) -> (Vec<Case<'a>>, Vec<Diagnostic>) {
    let (mut unknowns, others): (Vec<_>, Vec<_>) =
        errors.iter().cloned().partition(Diagnostic::is_about_an_unknown);
    if unknowns.is_empty() {
        return (Vec::new(), others);
    }
    let files = &tracer.context.configuration.files;
    let places: Vec<_> = unknowns.iter().map(|error| place_of(error, files)).collect();
    let mut is_explained = vec![false; unknowns.len()];
    let mut cases = Vec::new();
    for site in sites(tracer.context) {
        let is_here =
            |at: &usize| places[*at].is_some_and(|place| site.is_at(place, &unknowns[*at], files));
        let here: Vec<_> = (0..unknowns.len()).filter(is_here).collect();
        // In JSON, one line can hold many gates.
        let is_shared = files.of(site.gate.value.span).is_json();
        let found =
            if here.is_empty() { Vec::new() } else { site.failing(tracer, here.len(), is_shared) };
        if !found.is_empty() {
            here.iter().for_each(|&at| is_explained[at] = true);
        }
        cases.extend(found);
    }
    let mut is_explained = is_explained.into_iter();
    unknowns.retain(|_| is_explained.next() == Some(false));
    unknowns.dedup();
    let (without_source, unplaced): (Vec<_>, Vec<_>) =
        unknowns.into_iter().partition(|it| kind_of(it).is_some());
    cases.extend(without_source.iter().filter_map(case_without_source));
    (cases, [others, unplaced].concat())
}

/// A saved plan that failed does not say where, so every gate is tried.
pub fn inferred<'a>(tracer: &mut Tracer<'a>) -> Vec<Case<'a>> {
    sites(tracer.context).iter().flat_map(|it| it.cases(tracer, Breadth::Precise)).collect()
}

impl<'a> Site<'a> {
    fn is_at(&self, (file, line): (usize, usize), error: &Diagnostic, files: &Files) -> bool {
        let Gate { kind, block, value, .. } = self.gate;
        let argument = block.arguments.iter().find(|it| it.span.contains(value.span));
        let span = argument.map_or(value.span, |argument| argument.span);
        let lines = files.of(span).line_of(span.start)..=files.of(span).line_of(span.end);
        span.file == file && lines.contains(&line) && kind_of(error) == Some(kind)
    }

    /// There is one error for each instance of a module in which the gate failed.
    fn failing(&self, tracer: &mut Tracer<'a>, errors: usize, is_shared: bool) -> Vec<Case<'a>> {
        let mut cases = self.cases(tracer, Breadth::Precise);
        if cases.is_empty() && !is_shared {
            cases = self.cases(tracer, Breadth::Wide);
        }
        if cases.is_empty() && !is_shared {
            return vec![Case::at_gate(self.gate, &self.modules[0], Vec::new(), tracer.context)];
        }
        if cases.len() > errors && cases.iter().filter(|it| it.is_sure()).count() >= errors {
            cases.retain(Case::is_sure);
        }
        if cases.len() <= errors {
            cases.iter_mut().for_each(|case| tracer.confirm(&mut case.findings));
        }
        cases
    }

    fn cases(&self, tracer: &mut Tracer<'a>, breadth: Breadth) -> Vec<Case<'a>> {
        let (gate, context) = (self.gate, tracer.context);
        let is_planned = |module: &Scope<'a>| {
            gate.block.kind != BlockKind::Import
                && context.planned_keys(&gate.block.name(), module).is_some()
        };
        let mut cases = Vec::new();
        for module in self.modules.iter().filter(|module| !is_planned(module)) {
            let findings = tracer.trace(&[gate.start(module)], breadth);
            if !findings.is_empty() && !is_in_failed_call(module, tracer) {
                cases.push(Case::at_gate(gate, module, findings, context));
            }
        }
        cases
    }
}

/// The CLI never came to a module whose own instances are unknown.
fn is_in_failed_call<'a>(module: &Scope<'a>, tracer: &mut Tracer<'a>) -> bool {
    let calls = std::iter::successors(module.caller(), |(_, outside)| outside.caller());
    let starts = calls.flat_map(|(call, outside)| {
        Gate::all_of(call).into_iter().map(move |it| it.start(&outside))
    });
    tracer.trace(&starts.collect::<Vec<_>>(), Breadth::Precise).iter().any(|it| it.is_exact)
}

fn sites(context: Context) -> Vec<Site> {
    let mut sites = BTreeMap::<Span, Site>::new();
    for module in context.modules() {
        for gate in module.module().blocks.iter().flat_map(Gate::all_of) {
            let site = sites.entry(gate.value.span).or_insert(Site { gate, modules: Vec::new() });
            site.modules.push(module.clone());
        }
    }
    sites.into_values().collect()
}

/// The number of the file, and the line.
fn place_of(error: &Diagnostic, files: &Files) -> Option<(usize, usize)> {
    let range = error.range.as_ref()?;
    let by_name = files.iter().position(|file| file.name == range.filename);
    let by_path = || {
        let path = fs::canonicalize(&range.filename).ok()?;
        files.iter().position(|file| fs::canonicalize(&file.path).is_ok_and(|it| it == path))
    };
    Some((by_name.or_else(by_path)?, range.start.line))
}

fn kind_of(error: &Diagnostic) -> Option<ProblemKind> {
    let words = [
        ("for_each", ProblemKind::ForEach),
        ("count", ProblemKind::Count),
        ("enabled", ProblemKind::Enabled),
        ("import", ProblemKind::ImportId),
    ];
    let summary = error.summary.to_lowercase();
    words.into_iter().find(|(word, _)| summary.contains(word)).map(|(_, kind)| kind)
}

/// For a block in a file that could not be parsed, the CLI's own words are all there is.
fn case_without_source<'a>(error: &Diagnostic) -> Option<Case<'a>> {
    let range = error.range.as_ref()?;
    let header = error.snippet.as_ref().and_then(|it| it.context.as_deref()).unwrap_or_default();
    let words: Vec<_> =
        header.trim_start_matches("resource ").split(' ').map(|it| it.trim_matches('"')).collect();
    Some(Case {
        kind: kind_of(error)?,
        address: words.join("."),
        arguments: Vec::new(),
        place: Place { file: range.filename.clone(), line: range.start.line },
        span: None,
        subject: None,
        findings: Vec::new(),
    })
}
