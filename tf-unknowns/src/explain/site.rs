//! A gate in the source, and the instances of its module in which it is unknown.

use std::collections::BTreeMap;

use super::case::Case;
use super::gate::Gate;
use super::tracer::Tracer;
use crate::source::{BlockKind, Span};
use crate::walk::{Breadth, Context, Scope};

pub struct Site<'a> {
    pub gate: Gate<'a>,
    /// There is at least one.
    modules: Vec<Scope<'a>>,
}

impl<'a> Site<'a> {
    /// In the order of the source.
    pub fn all(context: Context<'a>) -> Vec<Self> {
        let mut sites = BTreeMap::<Span, Self>::new();
        for module in context.modules() {
            for gate in module.module().blocks.iter().flat_map(Gate::all_of) {
                let site =
                    sites.entry(gate.value.span).or_insert(Self { gate, modules: Vec::new() });
                site.modules.push(module.clone());
            }
        }
        sites.into_values().collect()
    }

    pub fn cases(&self, tracer: &mut Tracer<'a>) -> Vec<Case<'a>> {
        self.modules
            .iter()
            .filter_map(|module| self.case(module, tracer, Breadth::Precise))
            .collect()
    }

    /// For a gate of which the CLI gave this many errors, one for each instance of a module.
    pub fn cases_for(&self, errors: usize, tracer: &mut Tracer<'a>) -> Vec<Case<'a>> {
        let (mut cases, mut unexplained, mut stands_for_many) = (Vec::new(), Vec::new(), false);
        for module in &self.modules {
            match self.case(module, tracer, Breadth::Precise) {
                Some(case) => {
                    stands_for_many |= !module.is_one_instance();
                    cases.push(case);
                }
                None => unexplained.push(module),
            }
        }
        if cases.len() < errors && !stands_for_many {
            cases.extend(
                unexplained.into_iter().filter_map(|it| self.case(it, tracer, Breadth::Wide)),
            );
        }
        if cases.is_empty() {
            cases.push(Case::at_gate(self.gate, &self.modules[0], Vec::new(), tracer.context));
        }
        cases
    }

    fn case(
        &self,
        module: &Scope<'a>,
        tracer: &mut Tracer<'a>,
        breadth: Breadth,
    ) -> Option<Case<'a>> {
        let (gate, context) = (self.gate, tracer.context);
        if gate.block.kind != BlockKind::Import
            && context.planned_keys(&gate.block.name(), module).is_some()
        {
            return None;
        }
        let findings = tracer.trace(&[gate.start(module)], breadth);
        let fails = !findings.is_empty() && !is_in_failed_call(module, tracer);
        fails.then(|| Case::at_gate(gate, module, findings, context))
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
