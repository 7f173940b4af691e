//! From a plan and its source to problems and their causes.

mod candidates;
mod cause;
mod changes;
mod file_reads;
pub(crate) mod finding;
pub(crate) mod gate;
pub(crate) mod instance;
mod item;
mod problem;
mod providers;
mod question;
mod reads;
mod refusals;
mod replacements;
mod shared_gate;
pub(crate) mod tracer;

use anyhow::Result;
pub use cause::{Cause, Link, Reason, TrailStep};
pub use file_reads::{FileRead, file_reads};
pub use item::Item;
pub use problem::{Problem, ProblemKind, Report};
use tracer::Tracer;

use crate::plan::{Action, Plan};
use crate::source::Configuration;
use crate::terraform::{Cli, Diagnostic, Planned};
use crate::walk::Context;

/// A report, and the tracer that made it, which can follow up on its findings.
pub struct Explanation<'a> {
    pub report: Report<'a>,
    pub(crate) tracer: Tracer<'a>,
}

/// Explains a plan of this configuration: its problems, or else why `address` is unknown.
pub fn explain<'a>(
    cli: &Cli,
    configuration: &'a Configuration,
    planned: &'a Planned,
    address: Option<&str>,
) -> Result<Explanation<'a>> {
    let plan = planned.plan.as_ref();
    let context = Context { configuration, plan, short_circuits: cli.short_circuits() };
    let mut tracer = Tracer::new(context);
    let (mut problems, errors) = failures(&mut tracer, planned);
    let mut doubts = doubts(cli, planned, configuration, problems.is_empty());
    match address {
        Some(_) if plan.is_none() && problems.is_empty() => {
            doubts.push("there is no plan to look the address up in".into())
        }
        Some(address) => problems = question::answer(&mut tracer, address, problems)?,
        None => problems.extend(replacements::avoidable(&mut tracer)),
    }
    let Configuration { files, gaps, .. } = configuration;
    for problem in &mut problems {
        problem.causes = finding::causes(&problem.findings, files);
    }
    let report = Report { problems, errors, doubts, gaps, has_plan: plan.is_some(), files };
    Ok(Explanation { report, tracer })
}

/// The problems of a plan that failed, and its other errors.
fn failures<'a>(tracer: &mut Tracer<'a>, planned: &Planned) -> (Vec<Problem<'a>>, Vec<Diagnostic>) {
    if !planned.failed {
        return (Vec::new(), Vec::new());
    }
    let (mut problems, errors) = match planned.errors.is_empty() && planned.plan.is_some() {
        true => (refusals::inferred(tracer), Vec::new()),
        false => refusals::reported(tracer, &planned.errors),
    };
    // With no plan, any reference is a candidate, which is worth saying only if a provider failed.
    if planned.plan.is_some() || errors.iter().any(Diagnostic::may_be_a_providers) {
        problems.extend(providers::with_unknowns(tracer));
    }
    (problems, errors)
}

fn doubts(
    cli: &Cli,
    planned: &Planned,
    configuration: &Configuration,
    is_unexplained: bool,
) -> Vec<String> {
    let replaces = |plan: &Plan| plan.changes.iter().any(|it| it.action() == Action::Replace);
    let doubt = if planned.errors.iter().any(Diagnostic::asks_for_init) {
        format!("this folder is not initialised: run `{} init` first", cli.name())
    } else if !planned.stderr.trim().is_empty() {
        format!("the plan failed:\n{}", planned.stderr.trim())
    } else if planned.failed && planned.errors.is_empty() && is_unexplained {
        "the plan failed, but not on an unknown that the source shows".to_owned()
    } else if planned.plan.is_none() && planned.replaces {
        "the plan replaces something, and cannot be read to tell why".to_owned()
    } else if !configuration.gaps.is_empty() && planned.plan.as_ref().is_some_and(replaces) {
        "the plan replaces something, and part of the source is missing to tell why".to_owned()
    } else {
        return Vec::new();
    };
    vec![doubt]
}
