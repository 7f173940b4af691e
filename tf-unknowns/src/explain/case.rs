//! A problem while it is still tied to the source.

use super::finding::{self, Finding, Origin};
use super::gate::Gate;
use super::instance::Instance;
use super::problem::ProblemKind;
use super::tracer::Tracer;
use crate::plan::Action;
use crate::source::{Block, BlockKind, Place, Span};
use crate::walk::{Breadth, Context, Hop, Need, Scope};

pub struct Case<'a> {
    pub kind: ProblemKind,
    pub address: String,
    pub arguments: Vec<String>,
    pub place: Place,
    pub span: Option<Span>,
    /// The block that has the problem, and the scope that it is in.
    pub subject: Option<(&'a Block, Scope<'a>)>,
    pub findings: Vec<Finding<'a>>,
}

impl<'a> Case<'a> {
    pub fn at_gate(
        gate: Gate<'a>,
        module: &Scope<'a>,
        findings: Vec<Finding<'a>>,
        context: Context,
    ) -> Self {
        Self {
            kind: gate.kind,
            address: gate.address(module),
            arguments: vec![gate.argument.to_owned()],
            place: context.configuration.files.place(gate.value.span),
            span: Some(gate.value.span),
            subject: Some((gate.block, module.clone())),
            findings,
        }
    }

    pub fn is_sure(&self) -> bool {
        self.findings.iter().any(|finding| finding.is_exact)
    }
}

pub fn needless_replacements<'a>(tracer: &mut Tracer<'a>) -> Vec<Case<'a>> {
    let context = tracer.context;
    let changes = context.plan.iter().flat_map(|plan| &plan.changes);
    let replaced = changes.filter(|change| change.action() == Action::Replace);
    let case = |instance: Instance<'a>| {
        let behind = tracer.behind_change(&instance);
        let block = instance.block.filter(|_| behind.origin == Origin::Needless)?;
        let span = behind.findings.first()?.routes[0].route()[0].expr.span;
        Some(Case {
            kind: ProblemKind::Replacement,
            address: instance.change.address.to_string(),
            arguments: behind.arguments.clone(),
            place: context.configuration.files.place(span),
            span: Some(span),
            subject: Some((block, instance.scope)),
            findings: behind.findings.clone(),
        })
    };
    replaced.map(|change| Instance::of(change, context)).filter_map(case).collect()
}

pub fn unknown_providers<'a>(tracer: &mut Tracer<'a>) -> Vec<Case<'a>> {
    let mut cases = Vec::new();
    for module in tracer.context.modules() {
        for block in module.module().blocks_of(BlockKind::Provider) {
            let (mut unknown, mut findings) = (Vec::new(), Vec::new());
            for setting in block.settings() {
                let start = Hop::start(&setting.value, module.in_block(block, None), Need::VALUE);
                let found = tracer.trace(&[start], Breadth::Precise);
                unknown.extend((!found.is_empty()).then_some(setting));
                findings.extend(found);
            }
            let Some(first) = unknown.first() else { continue };
            cases.push(Case {
                kind: ProblemKind::Provider,
                address: module.address(&block.name()),
                arguments: unknown.iter().map(|setting| setting.name.to_string()).collect(),
                place: tracer.context.configuration.files.place(first.value.span),
                span: Some(first.value.span),
                subject: Some((block, module.clone())),
                findings: finding::merged(findings),
            });
        }
    }
    cases
}
