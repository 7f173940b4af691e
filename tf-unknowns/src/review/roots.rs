//! Following a change back to its root cause, so that changes with one cause are told as one.

use std::collections::{HashMap, HashSet};

use super::reads::{Reads, attribute_name};
use super::report::{Root, RootKind, Unread, Verdict};
use crate::address::Address;
use crate::explain::finding::Finding;
use crate::explain::instance::Instance;
use crate::explain::{Link, Reason};
use crate::plan::{Action, Plan};
use crate::source::{Files, Place};

pub struct Roots<'r> {
    pub files: &'r Files,
    pub reads: &'r Reads<'r>,
    pub verdicts: &'r HashMap<&'r Address, Verdict>,
    pub trial: Option<&'r Plan>,
    pub found: Found,
}

/// The roots so far.
#[derive(Default)]
pub struct Found {
    pub roots: Vec<Root>,
    positions: HashMap<(RootKind, String), usize>,
    subjects: HashSet<(usize, String)>,
}

impl Roots<'_> {
    /// Records the root of a change that has this verdict and these findings behind it, and returns
    /// the root's position.
    pub fn add(&mut self, changed: &Instance, verdict: Verdict, findings: &[Finding]) -> usize {
        let is_open = verdict == Verdict::Follows;
        let way = self.way_down(findings, is_open);
        let Some((last, before)) = way.split_last() else {
            let place = changed.block.map(|block| self.files.place(block.header));
            return self.found.position(RootKind::Untraced, String::new(), place);
        };
        let kind = self.kind_of(last, is_open);
        let place = self.users_line(&way, changed);
        let identity = match &kind {
            RootKind::DependsOn => self.start_of(last).to_string(),
            RootKind::Reference(_) => String::new(),
            _ => match &last.instance {
                Some(instance) => instance.change.address.block().to_string(),
                None => last.address.to_string(),
            },
        };
        let place = if kind == RootKind::DependsOn { Some(self.start_of(last)) } else { place };
        let siblings = before.last().map_or(findings, |it| &it.behind.findings);
        let is_same_list =
            |it: &&Finding| it.link == Link::DependsOn && self.start_of(it) == self.start_of(last);
        let subjects: Vec<_> = match kind {
            RootKind::DependsOn => siblings.iter().filter(is_same_list).collect(),
            _ => vec![last],
        };
        let position = self.found.position(kind, identity, place);
        for subject in subjects {
            self.found.add_subject(position, subject.address.to_string());
        }
        let reads = way.iter().filter(|it| it.reason == Reason::ReadAtApply);
        let reads = reads.filter_map(|it| Some(it.instance.as_ref()?.change.address.clone()));
        let root = &mut self.found.roots[position];
        root.reads.extend(reads);
        root.is_editable &= self.files.of(last.routes[0].route()[0].expr.span).is_users;
        position
    }

    /// Counts a read under the wait that puts it off, if some change goes back to that wait too.
    pub fn count_read(&mut self, read: &Address, findings: &[Finding]) {
        let Some(last) = self.way_down(findings, false).pop() else { return };
        let identity = match self.kind_of(last, false) {
            RootKind::DependsOn => (RootKind::DependsOn, self.start_of(last).to_string()),
            kind => (kind, String::new()),
        };
        if let Some(&position) = self.found.positions.get(&identity) {
            self.found.roots[position].reads.insert(read.clone());
        }
    }

    /// The chain of findings from a change down to its root cause, one of each level. `is_open`
    /// asks for the chain to what even the trial does not know.
    fn way_down<'f, 'a>(&self, top: &'f [Finding<'a>], is_open: bool) -> Vec<&'f Finding<'a>> {
        let (mut way, mut level, mut seen) = (Vec::new(), top, HashSet::new());
        let rank = |it: &&Finding| {
            let is_wait = matches!(it.link, Link::DependsOn | Link::Reference);
            match is_open {
                true => (is_wait || !self.stays_unknown(it), is_wait, !it.is_exact),
                false => (self.is_passed_on(it), it.link != Link::DependsOn, !it.is_exact),
            }
        };
        while let Some(finding) = level.iter().min_by_key(rank) {
            way.push(finding);
            let is_unread = is_open && self.unread(finding).is_some();
            if is_unread || !self.is_passed_on(finding) || !seen.insert(finding.behind.id) {
                break;
            }
            level = &finding.behind.findings;
        }
        way
    }

    /// Whether the finding is itself a result of what is behind it.
    fn is_passed_on(&self, finding: &Finding) -> bool {
        let verdict =
            finding.instance.as_ref().and_then(|it| self.verdicts.get(&it.change.address));
        let is_result = match (&finding.link, finding.reason) {
            (Link::Configured(_), _) | (_, Reason::ReadAtApply) => true,
            // A replacement gives a new object, whatever has caused it.
            (Link::Computed(_), Reason::Replaced) => false,
            _ => verdict.is_some_and(|verdict| *verdict != Verdict::Certain),
        };
        is_result && !finding.behind.findings.is_empty()
    }

    fn stays_unknown(&self, finding: &Finding) -> bool {
        let (Some(trial), Some(instance)) = (self.trial, &finding.instance) else { return true };
        let address = &instance.change.address;
        match trial.change(address) {
            Some(change) => match attribute_name(finding) {
                Some(name) => change.whole().child(name).has_unknown(),
                None => change.action() != Action::Nothing,
            },
            None => finding.reason != Reason::ReadAtApply || self.unread(finding).is_some(),
        }
    }

    fn unread(&self, finding: &Finding) -> Option<Unread> {
        self.reads.get(&finding.instance.as_ref()?.change.address)?.unread
    }

    fn kind_of(&self, last: &Finding, is_open: bool) -> RootKind {
        match (self.unread(last).filter(|_| is_open), &last.link) {
            (Some(unread), _) => RootKind::Unread(unread),
            (None, Link::DependsOn) => RootKind::DependsOn,
            (None, Link::Reference) => RootKind::Reference(last.behind.arguments.clone()),
            (None, _) => RootKind::Unknown(last.reason),
        }
    }

    fn start_of(&self, finding: &Finding) -> Place {
        self.files.place(finding.routes[0].route()[0].expr.span)
    }

    /// The user's reference that is nearest to the root, or else the call of the module.
    fn users_line(&self, way: &[&Finding], changed: &Instance) -> Option<Place> {
        let hops = way.iter().flat_map(|finding| finding.routes[0].route());
        let references = hops.filter(|hop| hop.is_reference()).map(|hop| hop.expr.span);
        let calls = std::iter::successors(changed.scope.caller(), |(_, outside)| outside.caller());
        let mut spans = references.rev().chain(calls.map(|(call, _)| call.header));
        spans.find(|span| self.files.of(*span).is_users).map(|span| self.files.place(span))
    }
}

impl Found {
    /// The position of the root with this kind and identity, which is added if it is new.
    pub fn position(&mut self, kind: RootKind, identity: String, place: Option<Place>) -> usize {
        *self.positions.entry((kind.clone(), identity)).or_insert_with(|| {
            let (subjects, reads) = Default::default();
            self.roots.push(Root { kind, subjects, place, reads, is_editable: true });
            self.roots.len() - 1
        })
    }

    pub fn add_subject(&mut self, position: usize, subject: String) {
        if self.subjects.insert((position, subject.clone())) {
            self.roots[position].subjects.push(subject);
        }
    }
}
