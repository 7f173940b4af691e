//! A draft, its plan, and the problems of that plan.

use anyhow::Result;

use super::draft::Draft;
use crate::address::{Address, Addresses};
use crate::explain::{Explanation, Item, Problem, ProblemKind, explain};
use crate::remedy::{self, Remedy};
use crate::source::Configuration;
use crate::staging::{self, Dependencies};
use crate::terraform::{Cli, Diagnostic, Planned, Schemas};

pub struct Layer {
    pub draft: Draft,
    pub configuration: Configuration,
    pub planned: Planned,
    pub problems: Vec<(Subject, Remedy)>,
    /// The plan's errors that are not about an unknown.
    pub errors: Vec<Diagnostic>,
    /// Why there may be problems that are not listed.
    pub doubts: Vec<String>,
    /// The instances that the plan replaces, although an apply in stages may keep them.
    pub needless: Addresses,
    /// The blocks and attributes from which unknown keys are made.
    pub key_sources: Vec<(Address, String)>,
}

/// What identifies a problem from one layer to the next. Its line cannot, since edits move that.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub kind: ProblemKind,
    pub address: Item,
}

impl Layer {
    pub fn new(
        cli: &Cli,
        schemas: Option<&Schemas>,
        draft: Draft,
        configuration: Configuration,
        planned: Planned,
    ) -> Result<Self> {
        let Explanation { report, tracer } = explain(cli, &configuration, &planned, None)?;
        let remedies = remedy::for_problems(cli, tracer, &report.problems, schemas);
        let dependencies = Dependencies::of(&configuration);
        let stage = staging::propose(&report.problems, planned.plan.as_ref(), &dependencies);
        let subject = |it: &Problem| Subject { kind: it.kind, address: it.address.clone() };
        let problems = report.problems.iter().map(subject).zip(remedies).collect();
        let key_sources = report.problems.iter().flat_map(key_sources).collect();
        let (errors, doubts) = (report.errors.clone(), report.doubts.clone());
        drop(report);
        let needless = stage.needless;
        Ok(Self { draft, configuration, planned, problems, errors, doubts, needless, key_sources })
    }
}

fn key_sources(problem: &Problem) -> Vec<(Address, String)> {
    let causes = problem.causes.iter().filter(|_| problem.kind == ProblemKind::ForEach);
    causes.filter_map(|it| Some((it.address.object()?.block(), it.attribute.clone()?))).collect()
}
