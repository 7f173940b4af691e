//! The replacements that a plan has only because something is unknown.

use super::finding::Necessity;
use super::instance::Instance;
use super::item::Item;
use super::problem::{Problem, ProblemKind};
use super::tracer::Tracer;
use crate::plan::Action;

pub fn avoidable<'a>(tracer: &mut Tracer<'a>) -> Vec<Problem<'a>> {
    let context = tracer.context;
    let changes = context.plan.iter().flat_map(|plan| &plan.changes);
    let replaced = changes.filter(|change| change.action() == Action::Replace);
    let problem = |instance: Instance<'a>| {
        let behind = tracer.behind_change(&instance);
        let block = instance.block.filter(|_| behind.necessity != Necessity::Real)?;
        let span = behind.findings.first()?.routes[0].route()[0].expr.span;
        let address = Item::Object(instance.change.address.clone());
        Some(Problem {
            arguments: behind.arguments.clone(),
            subject: Some((block, instance.scope)),
            findings: behind.findings.clone(),
            ..Problem::at(ProblemKind::Replacement, address, span, &context.configuration.files)
        })
    };
    replaced.map(|change| Instance::of(change, context)).filter_map(problem).collect()
}
