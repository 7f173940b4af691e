//! The order of a problem's remedies: safe edits, staging, and then edits that assert something.

use super::advice::Remedy;
use super::edit::Editor;
use super::handlers::{drop_try, known_or, last_known, staging as staging_remedy};
use super::kind::RemedyKind;
use super::proposal::Proposal;
use super::search::RemedySearch;
use super::workbench::Workbench;
use crate::explain::finding::at_any_depth;
use crate::explain::tracer::Tracer;
use crate::explain::{Explanation, Problem, ProblemKind, Reason, Report};
use crate::source::{Files, Place};
use crate::staging::{self, Dependencies};
use crate::terraform::{Cli, Schemas};

/// A report with a remedy for each of its problems.
pub struct Advice<'a> {
    pub report: Report<'a>,
    remedies: Vec<Remedy>,
}

impl<'a> Advice<'a> {
    pub fn problems(&self) -> Vec<(&Problem<'a>, &Remedy)> {
        self.report.problems.iter().zip(&self.remedies).collect()
    }
}

pub fn advise<'a>(cli: &'a Cli, explanation: Explanation<'a>) -> Advice<'a> {
    let Explanation { report, tracer } = explanation;
    let remedies = for_problems(cli, tracer, &report.problems, None);
    Advice { report, remedies }
}

/// One remedy for each of a plan's problems. It runs no command.
pub fn for_problems<'a>(
    cli: &'a Cli,
    tracer: Tracer<'a>,
    problems: &[Problem<'a>],
    schemas: Option<&'a Schemas>,
) -> Vec<Remedy> {
    let (configuration, plan) = (tracer.context.configuration, tracer.context.plan);
    let stage = staging::propose(problems, plan, &Dependencies::of(configuration));
    let editor = Editor { files: &configuration.files };
    let mut search = RemedySearch::new(Workbench { cli, tracer, editor, schemas });
    let remedy = |(problem, prospect)| {
        let mut proposals = search.for_problem(problem);
        proposals.sort_by_key(Proposal::rank);
        let place = users_line(problem, proposals.first(), editor.files);
        let staged = staging_remedy::propose(cli, problem, prospect, &stage, &place);
        choose(&mut search.bench, problem, proposals, staged, place)
    };
    problems.iter().zip(stage.waits.iter().map(|wait| &wait.prospect)).map(remedy).collect()
}

fn choose<'a>(
    bench: &mut Workbench<'a>,
    problem: &Problem<'a>,
    mut proposals: Vec<Proposal>,
    staged: Option<Remedy>,
    place: Place,
) -> Remedy {
    proposals.extend(stand_in(bench, problem, staged.is_some()));
    // A guess is worth asking for only if nothing can be pasted as it is.
    if proposals.iter().any(|it| it.is_complete) {
        proposals.retain(|it| it.is_complete || it.kind != RemedyKind::Assumption);
    }
    let safe = proposals.iter().take_while(|it| it.is_safe()).count();
    let written = |proposal| Remedy::of(proposal, bench.cli, bench.editor.files, &place);
    let mut remedies: Vec<_> = proposals.into_iter().map(written).collect();
    remedies.splice(safe..safe, staged);
    let first = match remedies.is_empty() {
        true => Remedy::without_edits(RemedyKind::None, dead_end(problem), place),
        false => remedies.remove(0),
    };
    Remedy { notes: notes(bench, problem), alternatives: remedies, ..first }
}

/// A proposal to plan with something else in the unknown's place, where staging is costly or no
/// help.
fn stand_in(bench: &Workbench, problem: &Problem, can_be_staged: bool) -> Option<Proposal> {
    if !bench.cli.has_provider_functions() || problem.findings.is_empty() {
        return None;
    }
    let is_replaced =
        at_any_depth(&problem.findings).iter().any(|it| it.reason == Reason::Replaced);
    match problem.kind {
        ProblemKind::Provider => known_or::propose(bench.editor, problem),
        ProblemKind::Count | ProblemKind::ForEach if is_replaced || !can_be_staged => {
            last_known::propose(bench, problem)
        }
        _ => None,
    }
}

fn notes<'a>(bench: &mut Workbench<'a>, problem: &Problem<'a>) -> Vec<String> {
    let ends = problem.findings.iter().flat_map(|finding| &finding.routes);
    let mut notes: Vec<_> = ends.filter_map(|end| drop_try::note(bench, end)).collect();
    notes.sort_unstable();
    notes.dedup();
    notes
}

/// The line that a remedy is about: the trail's first reference in the root module, or else in any
/// of the user's own files. For a replacement it is the place of the best edit, since that is where
/// its cause is, such as a `depends_on`.
fn users_line(problem: &Problem, best: Option<&Proposal>, files: &Files) -> Place {
    if let (ProblemKind::Replacement, Some(span)) =
        (problem.kind, best.and_then(Proposal::first_span))
    {
        return files.place(span);
    }
    let hops = at_any_depth(&problem.findings).into_iter().flat_map(|it| it.routes[0].route());
    let own = hops.filter(|hop| hop.is_reference() && files.of(hop.expr.span).is_users);
    let own = own.min_by_key(|hop| hop.scope.caller().is_some());
    own.map_or_else(|| problem.place.clone(), |hop| files.place(hop.expr.span))
}

fn dead_end(problem: &Problem) -> &'static str {
    match problem.findings.is_empty() {
        true => "the source that could be read shows no cause",
        false => {
            "no edit of your own files mends this: see whether the module has an input to pass instead"
        }
    }
}
