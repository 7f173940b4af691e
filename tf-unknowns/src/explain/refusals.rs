//! The gates at which a plan failed. The CLI's error has a file and a line, but no address.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use super::gate::Gate;
use super::item::Item;
use super::problem::{Problem, ProblemKind};
use super::shared_gate::SharedGate;
use super::tracer::Tracer;
use crate::source::{Configuration, Place};
use crate::terraform::Diagnostic;
use crate::walk::Scope;

/// The problems at one gate, and how many errors the CLI gave there.
struct Refusal<'a> {
    problems: Vec<Problem<'a>>,
    errors: usize,
}

/// The problems that the CLI's errors point to, and the errors that belong to no gate.
pub fn reported<'a>(
    tracer: &mut Tracer<'a>,
    errors: &[Diagnostic],
) -> (Vec<Problem<'a>>, Vec<Diagnostic>) {
    let is_refusal = |error: &&Diagnostic| error.range.is_some() && kind_of(error).is_some();
    let (unknowns, others): (Vec<_>, Vec<_>) = errors.iter().partition(is_refusal);
    let gates = if unknowns.is_empty() { Vec::new() } else { SharedGate::all(tracer.context) };
    let (mut counts, mut without_source) = (BTreeMap::<usize, usize>::new(), Vec::new());
    for error in unknowns {
        match gate_of(error, &gates, tracer.context.configuration) {
            Some(shared) => *counts.entry(shared).or_default() += 1,
            None => without_source.push(error),
        }
    }
    let refusal = |(position, errors): (usize, usize)| {
        let shared = &gates[position];
        // Only such a gate has one error for each instance of its module.
        let errors = if shared.gate.makes_instances() { errors } else { 1 };
        Refusal { problems: shared.problems_for(errors, tracer), errors }
    };
    let refusals: Vec<_> = counts.into_iter().map(refusal).collect();
    let mut problems = without_bystanders(refusals, tracer);
    without_source.dedup();
    problems.extend(without_source.into_iter().filter_map(problem_without_source));
    (problems, others.into_iter().cloned().collect())
}

/// The problems of a saved plan that failed. It does not say where, so every gate is tried.
pub fn inferred<'a>(tracer: &mut Tracer<'a>) -> Vec<Problem<'a>> {
    SharedGate::all(tracer.context).iter().flat_map(|shared| shared.problems(tracer)).collect()
}

/// The problems of all the refusals. Where a gate's sure problems account for all its errors, its
/// doubtful ones are dropped.
fn without_bystanders<'a>(refusals: Vec<Refusal<'a>>, tracer: &Tracer<'a>) -> Vec<Problem<'a>> {
    let module_of =
        |problem: &Problem<'a>| problem.subject.as_ref().map(|(_, module)| module.clone());
    let mut failures = HashMap::<Option<Scope>, usize>::new();
    for problem in refusals.iter().flat_map(|refusal| &refusal.problems) {
        *failures.entry(module_of(problem)).or_default() += 1;
    }
    // After another failure in its module, the CLI may not have come to a problem, however sure.
    let has_an_error =
        |problem: &&Problem<'a>| problem.is_sure() && failures[&module_of(problem)] == 1;
    let mut kept = Vec::new();
    for Refusal { mut problems, errors } in refusals {
        if problems.iter().filter(has_an_error).count() >= errors {
            problems.retain(Problem::is_sure);
        }
        if problems.len() <= errors {
            problems.iter_mut().for_each(|problem| tracer.confirm(&mut problem.findings));
        }
        kept.extend(problems);
    }
    kept
}

/// The position in `gates` of the gate that an error is about. In JSON one line can hold many
/// gates, so the nearest is taken.
fn gate_of(
    error: &Diagnostic,
    gates: &[SharedGate],
    configuration: &Configuration,
) -> Option<usize> {
    let (file, start) = (file_of(error, configuration)?, &error.range.as_ref()?.start);
    let (text, refused) = (configuration.files.get(file), kind_of(error)?);
    let is_on_line = |(_, shared): &(usize, &SharedGate)| {
        let Gate { kind, block, value, .. } = shared.gate;
        let argument = block.arguments.iter().find(|it| it.span.contains(value.span));
        let span = argument.map_or(value.span, |argument| argument.span);
        (text.line_of(span.start)..=text.line_of(span.end)).contains(&start.line) && kind == refused
    };
    let in_file =
        gates.iter().enumerate().filter(|(_, shared)| shared.gate.value.span.file == file);
    let distance = |shared: &SharedGate| {
        let position = shared.gate.value.span.start;
        (
            text.line_of(position).abs_diff(start.line),
            text.column_of(position).abs_diff(start.column),
        )
    };
    let nearest = in_file.filter(is_on_line).min_by_key(|(_, shared)| distance(shared));
    nearest.map(|(position, _)| position)
}

fn file_of(error: &Diagnostic, configuration: &Configuration) -> Option<usize> {
    let files = &configuration.files;
    let range = error.range.as_ref()?;
    let by_name = files.iter().position(|file| file.name == range.filename);
    let by_path = || {
        let path = fs::canonicalize(configuration.folder.join(&range.filename)).ok()?;
        files.iter().position(|file| fs::canonicalize(&file.path).is_ok_and(|it| it == path))
    };
    by_name.or_else(by_path)
}

/// The kind of gate at which the CLI has met an unknown. Nothing for any other error.
fn kind_of(error: &Diagnostic) -> Option<ProblemKind> {
    let words = [
        ("for_each", ProblemKind::ForEach),
        ("count", ProblemKind::Count),
        ("enabled", ProblemKind::Enabled),
        ("import", ProblemKind::ImportId),
        ("provider instance key", ProblemKind::ProviderKey),
        ("prevent_destroy", ProblemKind::PreventDestroy),
    ];
    match error.summary.as_str() {
        "Condition must be known" => Some(ProblemKind::ActionCondition),
        "Import block 'to' address contains an invalid key" => {
            error.detail.contains("after apply").then_some(ProblemKind::ImportId)
        }
        summary if error.is_about_an_unknown() => {
            let summary = summary.to_lowercase();
            words.into_iter().find(|(word, _)| summary.contains(word)).map(|(_, kind)| kind)
        }
        _ => None,
    }
}

/// The problem of a block in a file that could not be parsed, from the CLI's own words.
fn problem_without_source<'a>(error: &Diagnostic) -> Option<Problem<'a>> {
    let range = error.range.as_ref()?;
    let header = error.snippet.as_ref().and_then(|it| it.context.as_deref()).unwrap_or_default();
    let words: Vec<_> =
        header.trim_start_matches("resource ").split(' ').map(|it| it.trim_matches('"')).collect();
    let name = words.join(".");
    let address = name.parse().map_or(Item::Value(name), Item::Object);
    let place = Place { file: range.filename.clone(), line: range.start.line };
    Some(Problem::new(kind_of(error)?, address, place))
}
