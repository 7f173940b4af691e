//! Choosing the safest remedy that fits, and writing it out as text to paste.

mod advice;
mod assumptions;
mod claim;
mod editor;
mod fix;
mod guesses;
mod impure;
mod keys;
mod plain;
mod rekeying;
mod staging;
mod stand_ins;
mod waits;

use std::collections::HashMap;

pub use advice::{Edit, Remedy, RemedyKind};
use editor::{Change, Editor};
use fix::{Fix, for_all_parts};
pub use staging::for_all;

use crate::explain::finding::{BehindId, Finding, Necessity, at_any_depth};
use crate::explain::tracer::Tracer;
use crate::explain::{Explanation, Link, Problem, ProblemKind, Reason, Report};
use crate::source::Place;
use crate::terraform::Cli;

/// A report with a remedy for each of its problems.
pub struct Advice<'a> {
    pub report: Report<'a>,
    remedies: Vec<Remedy>,
}

pub fn advise<'a>(cli: &'a Cli, explanation: Explanation<'a>) -> Advice<'a> {
    let Explanation { report, tracer } = explanation;
    let mut advisor = Advisor::new(cli, tracer);
    let remedies = report.problems.iter().map(|problem| advisor.choose(problem)).collect();
    Advice { report, remedies }
}

impl Advice<'_> {
    pub fn problems(&self) -> Vec<(&Problem<'_>, &Remedy)> {
        self.report.problems.iter().zip(&self.remedies).collect()
    }
}

struct Advisor<'a> {
    cli: &'a Cli,
    tracer: Tracer<'a>,
    editor: Editor<'a>,
    /// The fixes for what is behind a cause, which many causes can share.
    upstream: HashMap<BehindId, Vec<Fix>>,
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

impl<'a> Advisor<'a> {
    pub fn new(cli: &'a Cli, tracer: Tracer<'a>) -> Self {
        let editor = Editor(&tracer.context.configuration.files);
        Self { cli, tracer, editor, upstream: HashMap::new() }
    }

    /// What can be pasted as it is comes first, then staging, and then what takes the user's knowledge.
    pub fn choose(&mut self, case: &Problem<'a>) -> Remedy {
        let place = self.users_line(case);
        let taker = match case.kind {
            ProblemKind::Replacement => Taker::Existing,
            ProblemKind::Unknown => Taker::Other,
            _ => Taker::Gate,
        };
        let mut fixes = self.for_each_of(&case.findings, taker);
        fixes.extend(self.other_keys(case));
        fixes.sort_by_key(|fix| !fix.kind.is_provider_free());
        let staging = staging::staging(&case.findings, self.cli, place.clone());
        fixes.extend(self.stand_in(case, staging.is_some()));
        let (ready, mut unready): (Vec<_>, Vec<_>) =
            fixes.into_iter().partition(|fix| fix.is_ready);
        unready.retain(|fix| ready.is_empty() || fix.kind != RemedyKind::Assumption);
        let write = |fix| self.remedy(fix, &place);
        let mut remedies = ready.iter().map(write).chain(staging).chain(unready.iter().map(write));
        match remedies.next() {
            Some(first) => Remedy { alternatives: remedies.collect(), ..first },
            None => Remedy::new(RemedyKind::None, dead_end(case), place.clone()),
        }
    }

    fn for_each_of(&mut self, findings: &[Finding<'a>], taker: Taker) -> Vec<Fix> {
        let parts: Vec<_> = findings.iter().map(|finding| self.fixes(finding, taker)).collect();
        for_all_parts(&parts)
    }

    fn fixes(&mut self, finding: &Finding<'a>, taker: Taker) -> Vec<Fix> {
        if finding.reason == Reason::NeverKnown {
            return self.for_impure_call(finding, taker);
        }
        let mut fixes = Vec::from_iter(self.without_provider(finding, taker));
        fixes.extend(self.upstream(finding));
        if taker == Taker::Gate {
            fixes.extend(self.assumptions(finding));
        }
        fixes.sort_by_key(|fix| (!fix.is_ready, !fix.kind.is_provider_free()));
        fixes
    }

    /// Fixes after which the attribute is known, because what is behind it is.
    fn upstream(&mut self, finding: &Finding<'a>) -> Vec<Fix> {
        let behind = &finding.behind;
        if let Some(fixes) = behind.id.and_then(|id| self.upstream.get(&id)) {
            return fixes.clone();
        }
        let fixes = match (&finding.link, finding.reason) {
            (Link::Configured(_), Reason::Created) => {
                self.for_each_of(&behind.findings, Taker::Other)
            }
            (_, Reason::ReadAtApply) => self.for_read(finding),
            (Link::Configured(_), _) => self.for_each_of(&behind.findings, Taker::Existing),
            _ if behind.necessity == Necessity::Needless => {
                self.for_each_of(&behind.findings, Taker::Existing)
            }
            _ => Vec::new(),
        };
        if let Some(id) = behind.id {
            self.upstream.insert(id, fixes.clone());
        }
        fixes
    }

    fn remedy(&self, fix: &Fix, users_line: &Place) -> Remedy {
        let first_change = fix.changes.iter().find_map(|change| match change {
            Change::Replace(span, _) => Some(self.editor.0.place(*span)),
            Change::Add { .. } => None,
        });
        let targets = fix.targets.iter().cloned().collect();
        let needs_init = fix.changes.iter().any(|change| {
            let (Change::Replace(_, text) | Change::Add { block: text, .. }) = change;
            !fix.kind.is_provider_free() && text.contains("source")
        });
        let command = match fix.targets.is_empty() {
            true => needs_init.then(|| format!("{} init", self.cli.name())),
            false => Some(staging::command(self.cli.name(), &targets)),
        };
        Remedy {
            asserts: (!fix.asserts.is_empty()).then(|| fix.asserts.join(";\n")),
            edits: self.editor.edits(&fix.changes),
            command,
            targets: fix.targets.clone(),
            ..Remedy::new(
                fix.kind,
                fix.summaries.join("; "),
                first_change.unwrap_or_else(|| users_line.clone()),
            )
        }
    }

    /// The trail's first reference in the root module, or else in any of the user's own files.
    fn users_line(&self, case: &Problem<'a>) -> Place {
        let files = self.editor.0;
        let hops = at_any_depth(&case.findings).into_iter().flat_map(|it| it.routes[0].route());
        let own = hops.filter(|hop| hop.is_reference() && files.of(hop.expr.span).is_users);
        let own = own.min_by_key(|hop| hop.scope.caller().is_some());
        own.map_or_else(|| case.place.clone(), |hop| files.place(hop.expr.span))
    }
}

fn dead_end(case: &Problem) -> &'static str {
    match case.findings.is_empty() {
        true => "the source that could be read shows no cause",
        false => {
            "no edit of your own files mends this: see whether the module has an input to pass instead"
        }
    }
}
