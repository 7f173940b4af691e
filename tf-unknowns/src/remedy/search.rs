//! Asking the handlers about each cause of a problem, and about what is behind that cause.

use std::collections::{BTreeMap, HashMap};

use super::handlers::{
    assumption, cidrsubnet, coalesce, drop_depends_on, drop_try, first_result, ignore_changes,
    input, known_keys, local_in_between, plantimestamp, stable_keys,
};
use super::keys::KeyFlow;
use super::proposal::{Proposal, for_all_parts};
use super::unknown_value;
use super::workbench::Workbench;
use crate::explain::finding::{BehindId, Finding, Necessity};
use crate::explain::{Link, Problem, ProblemKind, Reason};
use crate::source::expr::Expr;
use crate::source::{Block, Span};
use crate::walk::Hop;

pub struct RemedySearch<'a> {
    pub bench: Workbench<'a>,
    /// The proposals for what is behind a cause, which many causes can share.
    upstream: HashMap<BehindId, Vec<Proposal>>,
}

/// What takes the value of a cause.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Taker {
    /// A `count`, or anything else without which there is no plan.
    Gate,
    /// An argument of an object that exists, and changes if the value does.
    Existing,
    /// An argument of a data source.
    Read,
    Other,
}

impl<'a> RemedySearch<'a> {
    pub fn new(bench: Workbench<'a>) -> Self {
        Self { bench, upstream: HashMap::new() }
    }

    /// The proposals for a problem, each of which mends all its causes.
    pub fn for_problem(&mut self, problem: &Problem<'a>) -> Vec<Proposal> {
        let taker = match problem.kind {
            ProblemKind::Replacement => Taker::Existing,
            ProblemKind::Unknown => Taker::Other,
            _ => Taker::Gate,
        };
        let mut proposals = self.for_all(&problem.findings, taker);
        proposals.extend(self.with_other_keys(problem));
        proposals
    }

    fn for_all(&mut self, findings: &[Finding<'a>], taker: Taker) -> Vec<Proposal> {
        for_all_parts(findings.iter().map(|finding| self.for_cause(finding, taker)))
    }

    fn for_cause(&mut self, finding: &Finding<'a>, taker: Taker) -> Vec<Proposal> {
        let mut proposals = self.with_same_value(finding, taker);
        if finding.reason == Reason::NeverKnown {
            let calls = finding.routes.iter().map(|call| self.for_call(finding, call, taker));
            proposals.extend(for_all_parts(calls));
            return proposals;
        }
        proposals.extend(self.for_upstream(finding));
        if taker == Taker::Gate {
            proposals.extend(self.with_statements(finding));
        }
        proposals.sort_by_key(Proposal::rank);
        proposals
    }

    /// Proposals to write the same value in another way, of which the plan knows more.
    fn with_same_value(&mut self, finding: &Finding<'a>, taker: Taker) -> Vec<Proposal> {
        let editor = self.bench.editor;
        for_all_parts(finding.routes.iter().map(|end| {
            // A data source would go on waiting for the resource whose input it refers to.
            let input = || input::propose(editor, finding, end).filter(|_| taker != Taker::Read);
            let proposal = cidrsubnet::propose(editor, end).or_else(input);
            Vec::from_iter(proposal.or_else(|| drop_try::propose(&mut self.bench, end)))
        }))
    }

    /// Proposals that state what the user may know of the unknown.
    fn with_statements(&self, finding: &Finding<'a>) -> Vec<Proposal> {
        let values = unknown_value::on_routes(&self.bench, finding).unwrap_or_default();
        for_all_parts(values.iter().map(|value| {
            let coalesced = coalesce::propose(&self.bench, value);
            coalesced.into_iter().chain(assumption::propose(&self.bench, finding, value)).collect()
        }))
    }

    /// Proposals for a call of `timestamp()` or its kin, which are unknown in every plan.
    fn for_call(&self, finding: &Finding, call: &Hop, taker: Taker) -> Vec<Proposal> {
        let editor = self.bench.editor;
        let planned = plantimestamp::propose(&self.bench, call);
        let ignored = ignore_changes::propose(editor, call, finding.routes.len() == 1)
            .filter(|_| taker == Taker::Existing);
        let kept = || first_result::propose(editor, call, taker == Taker::Gate);
        // A time that is known at plan still replaces the object whenever it has moved on.
        let would_replace = taker == Taker::Existing && !plantimestamp::is_only_a_date(call);
        let choices = match planned.is_some() && !would_replace {
            true => [planned, ignored],
            false => [ignored.or_else(kept), planned],
        };
        choices.into_iter().flatten().collect()
    }

    /// Proposals after which the attribute is known, because what is behind it is.
    fn for_upstream(&mut self, finding: &Finding<'a>) -> Vec<Proposal> {
        let behind = &finding.behind;
        if let Some(proposals) = behind.id.and_then(|id| self.upstream.get(&id)) {
            return proposals.clone();
        }
        let proposals = match (&finding.link, finding.reason) {
            (Link::Configured(_), Reason::Created) => self.for_all(&behind.findings, Taker::Other),
            (_, Reason::ReadAtApply) => self.for_read(&behind.findings),
            (Link::Configured(_), _) => self.for_all(&behind.findings, Taker::Existing),
            _ if behind.necessity == Necessity::Needless => {
                self.for_all(&behind.findings, Taker::Existing)
            }
            _ => Vec::new(),
        };
        if let Some(id) = behind.id {
            self.upstream.insert(id, proposals.clone());
        }
        proposals
    }

    /// Proposals after which a data source is read at plan. That takes known arguments, and no
    /// change to wait for.
    fn for_read(&mut self, causes: &[Finding<'a>]) -> Vec<Proposal> {
        let editor = self.bench.editor;
        let mut parts = Vec::new();
        let mut lists = BTreeMap::<Span, (&Block, Vec<&Expr>)>::new();
        for cause in causes {
            if cause.attribute.is_some() || cause.reason == Reason::NeverKnown {
                parts.push(self.for_cause(cause, Taker::Read));
                continue;
            }
            for end in &cause.routes {
                let start = end.route()[0];
                match in_depends_on(start) {
                    Some(block) => {
                        lists.entry(block.span).or_insert((block, Vec::new())).1.push(start.expr);
                    }
                    None => parts.push(Vec::from_iter(local_in_between::propose(editor, end))),
                }
            }
        }
        for (block, items) in lists.values() {
            parts.push(Vec::from_iter(drop_depends_on::propose(editor, block, items)));
        }
        for_all_parts(parts)
    }

    /// New keys for a `for_each`, with the best proposal for the causes that those do not mend.
    fn with_other_keys(&mut self, problem: &Problem<'a>) -> Vec<Proposal> {
        let Some(flow) = KeyFlow::of(problem, self.bench.editor) else { return Vec::new() };
        let mut others = problem.findings.clone();
        others.iter_mut().for_each(|finding| finding.routes.retain(|end| !flow.covers(end)));
        others.retain(|finding| !finding.routes.is_empty());
        let for_others = self.for_all(&others, Taker::Gate);
        let with_others = |proposal: Proposal| match others.is_empty() {
            true => Some(proposal),
            false => proposal.and(for_others.first()?),
        };
        let known = known_keys::propose(&mut self.bench, &flow);
        let stable = stable_keys::propose(&mut self.bench, &flow);
        [known, stable].into_iter().flatten().filter_map(with_others).collect()
    }
}

/// The block in whose `depends_on` this reference stands.
fn in_depends_on<'a>(reference: &Hop<'a>) -> Option<&'a Block> {
    let block = reference.scope.block()?;
    block.value("depends_on")?.span.contains(reference.expr.span).then_some(block)
}
