//! A cause while it is still tied to the source, which is what remedies are made from.

use std::collections::HashSet;
use std::rc::Rc;

use super::cause::{Cause, Link, Reason, TrailStep};
use super::instance::Instance;
use super::item::Item;
use crate::source::Files;
use crate::source::expr::Kind;
use crate::walk::Hop;

/// How many causes in a row a report lists. Past that, it jumps to the last ones.
const MAX_DEPTH: usize = 24;

/// A [`Cause`] with the hops that lead to it and its instance in the plan.
#[derive(Clone)]
pub struct Finding<'a> {
    pub address: Item,
    pub attribute: Option<String>,
    pub reason: Reason,
    pub link: Link,
    pub is_exact: bool,
    /// The last hop of each way that leads here. There is at least one.
    pub routes: Vec<Rc<Hop<'a>>>,
    pub instance: Option<Instance<'a>>,
    pub behind: Rc<Behind<'a>>,
}

/// Why an instance, or one of its arguments, is as it is. Many findings can share one.
#[derive(Clone, Default)]
pub struct Behind<'a> {
    /// Its identity, which the tracer gives to each `Behind` that findings can share. One without
    /// an id has no findings.
    pub id: Option<BehindId>,
    pub arguments: Vec<String>,
    pub findings: Vec<Finding<'a>>,
    pub necessity: Necessity,
}

/// Tells apart the [`Behind`]s of one tracer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BehindId(pub usize);

/// Whether an unknown stands for a real change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Necessity {
    /// Something is created or replaced for a reason of its own.
    #[default]
    Real,
    /// Something is updated, so the attribute may or may not change.
    Update,
    /// The only cause is a deferred read, or `timestamp()` or its kin.
    Needless,
}

impl Necessity {
    /// The necessity of an unknown with these causes. One real cause that surely counts is enough.
    pub fn of_all(findings: &[Finding]) -> Self {
        let is_sure =
            |necessity| findings.iter().any(|it| it.is_exact && it.behind.necessity == necessity);
        let is_possible = |necessity| findings.iter().any(|it| it.behind.necessity == necessity);
        let sure = [Self::Real, Self::Update].into_iter().find(|&necessity| is_sure(necessity));
        let possible =
            [Self::Needless, Self::Update].into_iter().find(|&necessity| is_possible(necessity));
        sure.or(possible).unwrap_or(Self::Real)
    }
}

/// Makes one finding of those about the same attribute.
pub fn merged(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_cached_key(|it| (it.address.clone(), it.attribute.clone(), !it.is_exact));
    findings.dedup_by(|later, first| {
        let is_same = later.address == first.address && later.attribute == first.attribute;
        if is_same {
            first.routes.append(&mut later.routes);
        }
        is_same
    });
    findings
}

/// The findings, and all that are behind them, each once.
pub fn at_any_depth<'f, 'a>(findings: &'f [Finding<'a>]) -> Vec<&'f Finding<'a>> {
    let (mut all, mut seen) = (Vec::from_iter(findings), HashSet::new());
    let mut next = 0;
    while let Some(&finding) = all.get(next) {
        if seen.insert(finding.behind.id) {
            all.extend(&finding.behind.findings);
        }
        next += 1;
    }
    all
}

/// The findings as plain data, in which what is behind an instance is listed once.
pub fn causes(findings: &[Finding], files: &Files) -> Vec<Cause> {
    let mut listing = Listing { files, listed: HashSet::new() };
    findings.iter().map(|finding| listing.cause(finding, 0)).collect()
}

struct Listing<'f> {
    files: &'f Files,
    listed: HashSet<Option<BehindId>>,
}

impl Listing<'_> {
    fn cause(&mut self, finding: &Finding, depth: usize) -> Cause {
        let behind = &finding.behind;
        let mut next = match self.listed.insert(behind.id) {
            false => Vec::new(),
            true if depth < MAX_DEPTH => behind.findings.iter().collect(),
            true => at_any_depth(&behind.findings),
        };
        next.retain(|it| depth < MAX_DEPTH || it.behind.findings.is_empty());
        Cause {
            address: finding.address.clone(),
            attribute: finding.attribute.clone(),
            reason: finding.reason,
            arguments: behind.arguments.clone(),
            link: finding.link.clone(),
            is_exact: finding.is_exact,
            trail: self.trail(finding),
            causes: next.into_iter().map(|it| self.cause(it, depth + 1)).collect(),
        }
    }

    fn trail(&self, finding: &Finding) -> Vec<TrailStep> {
        let route = finding.routes[0].route();
        let steps = route.iter().enumerate().filter_map(|(position, hop)| {
            let name = match (&finding.link, &hop.expr.kind) {
                (Link::DependsOn, _) if position == 0 => "depends_on".to_owned(),
                (_, Kind::Call(_)) if position + 1 == route.len() => finding.address.to_string(),
                _ if hop.is_reference() => reference_name(&hop.expr.reference()),
                _ => return None,
            };
            Some(TrailStep { name, place: self.files.place(hop.expr.span), span: hop.expr.span })
        });
        steps.collect()
    }
}

fn reference_name(words: &[&str]) -> String {
    let keys: Vec<_> = words.iter().map(|&word| word.into()).collect();
    crate::address::syntax::attribute_path(&keys)
}
