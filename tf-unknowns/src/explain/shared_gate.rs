//! A gate in the source, and the instances of its module in which it is unknown.

use std::collections::BTreeMap;

use super::gate::Gate;
use super::problem::Problem;
use super::tracer::Tracer;
use crate::source::{BlockKind, Span};
use crate::walk::{Breadth, Context, Scope};

/// A gate with every instance of its module. They share its line, which is all that an error gives.
pub struct SharedGate<'a> {
    pub gate: Gate<'a>,
    /// The instances of the gate's module. There is at least one.
    modules: Vec<Scope<'a>>,
}

impl<'a> SharedGate<'a> {
    /// The gates of the whole configuration, in the order of the source.
    pub fn all(context: Context<'a>) -> Vec<Self> {
        let mut gates = BTreeMap::<Span, Self>::new();
        for module in context.modules() {
            for gate in module.module().blocks.iter().flat_map(Gate::all_of) {
                let shared =
                    gates.entry(gate.value.span).or_insert(Self { gate, modules: Vec::new() });
                shared.modules.push(module.clone());
            }
        }
        gates.into_values().collect()
    }

    pub fn problems(&self, tracer: &mut Tracer<'a>) -> Vec<Problem<'a>> {
        self.modules
            .iter()
            .filter_map(|module| self.problem(module, tracer, Breadth::Precise))
            .collect()
    }

    /// The problems at this gate, given how many errors the CLI reported there. The CLI reports one
    /// for each instance of the module that fails.
    pub fn problems_for(&self, errors: usize, tracer: &mut Tracer<'a>) -> Vec<Problem<'a>> {
        let (mut problems, mut unexplained, mut stands_for_many) = (Vec::new(), Vec::new(), false);
        for module in &self.modules {
            match self.problem(module, tracer, Breadth::Precise) {
                Some(problem) => {
                    stands_for_many |= !module.is_one_instance();
                    problems.push(problem);
                }
                None => unexplained.push(module),
            }
        }
        if problems.len() < errors && !stands_for_many {
            problems.extend(
                unexplained.into_iter().filter_map(|it| self.problem(it, tracer, Breadth::Wide)),
            );
        }
        if problems.is_empty() {
            let files = &tracer.context.configuration.files;
            problems.push(self.gate.problem(&self.modules[0], Vec::new(), files));
        }
        problems
    }

    fn problem(
        &self,
        module: &Scope<'a>,
        tracer: &mut Tracer<'a>,
        breadth: Breadth,
    ) -> Option<Problem<'a>> {
        let (gate, context) = (self.gate, tracer.context);
        if gate.makes_instances()
            && gate.block.kind != BlockKind::Import
            && context.planned_keys(&gate.block.name(), module).is_some()
        {
            return None;
        }
        let findings = tracer.trace(&[gate.start(module)], breadth);
        let fails = !findings.is_empty() && !is_in_failed_call(module, tracer);
        fails.then(|| gate.problem(module, findings, &context.configuration.files))
    }
}

/// Whether the instances of a call around the module are unknown, so that the CLI never came to it.
fn is_in_failed_call<'a>(module: &Scope<'a>, tracer: &mut Tracer<'a>) -> bool {
    let calls = std::iter::successors(module.caller(), |(_, outside)| outside.caller());
    let starts = calls.flat_map(|(call, outside)| {
        Gate::all_of(call)
            .into_iter()
            .filter(Gate::makes_instances)
            .map(move |it| it.start(&outside))
    });
    tracer.trace(&starts.collect::<Vec<_>>(), Breadth::Precise).iter().any(|it| it.is_exact)
}
