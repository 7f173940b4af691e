//! The gates at which a plan failed. The CLI's error has a file and a line, but no address.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use super::case::Case;
use super::gate::Gate;
use super::problem::ProblemKind;
use super::site::Site;
use super::tracer::Tracer;
use crate::source::{Files, Place};
use crate::terraform::Diagnostic;
use crate::walk::Scope;

/// The cases at one gate, and how many errors the CLI gave there.
struct Refusal<'a> {
    cases: Vec<Case<'a>>,
    errors: usize,
}

/// Also returns the errors that belong to no gate.
pub fn reported<'a>(
    tracer: &mut Tracer<'a>,
    errors: &[Diagnostic],
) -> (Vec<Case<'a>>, Vec<Diagnostic>) {
    let is_refusal = |error: &&Diagnostic| {
        error.is_about_an_unknown() && error.range.is_some() && kind_of(error).is_some()
    };
    let (unknowns, others): (Vec<_>, Vec<_>) = errors.iter().partition(is_refusal);
    let files = &tracer.context.configuration.files;
    let sites = if unknowns.is_empty() { Vec::new() } else { Site::all(tracer.context) };
    let (mut counts, mut without_source) = (BTreeMap::<usize, usize>::new(), Vec::new());
    for error in unknowns {
        match site_of(error, &sites, files) {
            Some(site) => *counts.entry(site).or_default() += 1,
            None => without_source.push(error),
        }
    }
    let refusal = |(site, errors): (usize, usize)| Refusal {
        cases: sites[site].cases_for(errors, tracer),
        errors,
    };
    let refusals: Vec<_> = counts.into_iter().map(refusal).collect();
    let mut cases = without_bystanders(refusals, tracer);
    without_source.dedup();
    cases.extend(without_source.into_iter().filter_map(case_without_source));
    (cases, others.into_iter().cloned().collect())
}

/// A saved plan that failed does not say where, so every gate is tried.
pub fn inferred<'a>(tracer: &mut Tracer<'a>) -> Vec<Case<'a>> {
    Site::all(tracer.context).iter().flat_map(|site| site.cases(tracer)).collect()
}

/// Drops the doubtful cases of a gate whose errors the sure ones account for.
fn without_bystanders<'a>(refusals: Vec<Refusal<'a>>, tracer: &Tracer<'a>) -> Vec<Case<'a>> {
    let module_of = |case: &Case<'a>| case.subject.as_ref().map(|(_, module)| module.clone());
    let mut failures = HashMap::<Option<Scope>, usize>::new();
    for case in refusals.iter().flat_map(|refusal| &refusal.cases) {
        *failures.entry(module_of(case)).or_default() += 1;
    }
    // After another failure in its module, the CLI may not have come to a case, however sure.
    let has_an_error = |case: &&Case<'a>| case.is_sure() && failures[&module_of(case)] == 1;
    let mut kept = Vec::new();
    for Refusal { mut cases, errors } in refusals {
        if cases.iter().filter(has_an_error).count() >= errors {
            cases.retain(Case::is_sure);
        }
        if cases.len() <= errors {
            cases.iter_mut().for_each(|case| tracer.confirm(&mut case.findings));
        }
        kept.extend(cases);
    }
    kept
}

/// In JSON one line can hold many gates, so of those on the error's line it takes the nearest.
fn site_of(error: &Diagnostic, sites: &[Site], files: &Files) -> Option<usize> {
    let (file, start) = (file_of(error, files)?, &error.range.as_ref()?.start);
    let (text, refused) = (files.get(file), kind_of(error)?);
    let is_on_line = |(_, site): &(usize, &Site)| {
        let Gate { kind, block, value, .. } = site.gate;
        let argument = block.arguments.iter().find(|it| it.span.contains(value.span));
        let span = argument.map_or(value.span, |argument| argument.span);
        (text.line_of(span.start)..=text.line_of(span.end)).contains(&start.line) && kind == refused
    };
    let in_file = sites.iter().enumerate().filter(|(_, site)| site.gate.value.span.file == file);
    let distance = |site: &Site| text.column_of(site.gate.value.span.start).abs_diff(start.column);
    in_file.filter(is_on_line).min_by_key(|(_, site)| distance(site)).map(|(position, _)| position)
}

fn file_of(error: &Diagnostic, files: &Files) -> Option<usize> {
    let range = error.range.as_ref()?;
    let by_name = files.iter().position(|file| file.name == range.filename);
    let by_path = || {
        let path = fs::canonicalize(&range.filename).ok()?;
        files.iter().position(|file| fs::canonicalize(&file.path).is_ok_and(|it| it == path))
    };
    by_name.or_else(by_path)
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
