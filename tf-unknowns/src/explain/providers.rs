//! The provider blocks that have an unknown argument.

use super::finding;
use super::item::Item;
use super::problem::{Problem, ProblemKind};
use super::tracer::Tracer;
use crate::source::BlockKind;
use crate::walk::{Breadth, Hop, Need};

pub fn with_unknowns<'a>(tracer: &mut Tracer<'a>) -> Vec<Problem<'a>> {
    let files = &tracer.context.configuration.files;
    let mut problems = Vec::new();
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
            let address = Item::Object(module.address(&block.name()));
            problems.push(Problem {
                arguments: unknown.iter().map(|setting| setting.name.to_string()).collect(),
                subject: Some((block, module.clone())),
                findings: finding::merged(findings),
                ..Problem::at(ProblemKind::Provider, address, first.value.span, files)
            });
        }
    }
    problems
}
