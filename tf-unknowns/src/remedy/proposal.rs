//! The edits for one cause, and how those for several causes make one.

use std::collections::BTreeSet;

use super::edit::TextChange;
use super::kind::RemedyKind;
use super::rekeying::Rekeying;
use crate::address::Address;
use crate::source::Span;

/// How many ways to mend one problem by editing are offered.
const MAX_CHOICES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// The kind of edit. A proposal of several parts has the kind of the least preferred.
    pub kind: RemedyKind,
    pub summaries: Vec<String>,
    pub changes: Vec<TextChange>,
    /// What the user vouches for. With no claim it is safe: it means the same as the original for
    /// every value.
    pub claims: Vec<Claim>,
    /// Whether it can be used as it is. False if a person has to fill in a word in capitals, or
    /// edit more.
    pub is_complete: bool,
    /// Whether it names a provider or a module that `init` has to install.
    pub needs_init: bool,
    /// What has to be applied on its own after the changes.
    pub targets: Vec<Address>,
    pub rekeyings: Vec<Rekeying>,
}

/// What the user vouches for by taking an edit of this kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub kind: RemedyKind,
    pub text: String,
}

impl Proposal {
    pub fn new(kind: RemedyKind, summary: impl Into<String>, changes: Vec<TextChange>) -> Self {
        Self {
            kind,
            summaries: vec![summary.into()],
            changes,
            claims: Vec::new(),
            is_complete: true,
            needs_init: false,
            targets: Vec::new(),
            rekeyings: Vec::new(),
        }
    }

    pub fn asserting(mut self, text: impl Into<String>) -> Self {
        self.claims.push(Claim { kind: self.kind, text: text.into() });
        self
    }

    pub fn incomplete(self) -> Self {
        Self { is_complete: false, ..self }
    }

    /// Adds the change that puts the provider into `required_providers`, if one is needed.
    pub fn requiring(mut self, entry: Option<TextChange>) -> Self {
        self.needs_init |= entry.is_some();
        self.changes.extend(entry);
        self
    }

    pub fn is_safe(&self) -> bool {
        self.claims.is_empty()
    }

    pub fn asserting_kinds(&self) -> Vec<RemedyKind> {
        let kinds: BTreeSet<_> = self.claims.iter().map(|claim| claim.kind).collect();
        kinds.into_iter().collect()
    }

    pub fn first_span(&self) -> Option<Span> {
        self.changes.iter().find_map(|change| match change {
            TextChange::Replace(span, _) => Some(*span),
            TextChange::Add { .. } => None,
        })
    }

    /// The key by which proposals are sorted. The lower it is, the sooner one is offered.
    pub fn rank(&self) -> impl Ord + use<> {
        (!self.is_safe(), !self.is_complete, self.kind.uses_provider())
    }

    /// Joins two proposals into one, unless they change the same text in different ways.
    pub fn and(mut self, other: &Self) -> Option<Self> {
        if other.changes.iter().any(|new| self.changes.iter().any(|old| old.conflicts_with(new))) {
            return None;
        }
        add_new(&mut self.summaries, &other.summaries);
        add_new(&mut self.changes, &other.changes);
        add_new(&mut self.claims, &other.claims);
        add_new(&mut self.targets, &other.targets);
        add_new(&mut self.rekeyings, &other.rekeyings);
        self.kind = self.kind.max(other.kind);
        self.is_complete &= other.is_complete;
        self.needs_init |= other.needs_init;
        Some(self)
    }
}

/// Joins the proposals for each part of a problem, given from the best down, into proposals for the
/// whole: all the best, then all the second best, and so on. There are none if a part has none,
/// since the problem would stay.
pub fn for_all_parts(parts: impl IntoIterator<Item = Vec<Proposal>>) -> Vec<Proposal> {
    let parts: Vec<_> = parts.into_iter().collect();
    let of_rank = |rank: usize| {
        let mut chosen = parts.iter().map(|part| part.get(rank).or(part.last()));
        let first = chosen.next()??.clone();
        chosen.try_fold(first, |all, proposal| all.and(proposal?))
    };
    let mut proposals: Vec<_> = (0..MAX_CHOICES).filter_map(of_rank).collect();
    proposals.dedup();
    proposals
}

fn add_new<T: Clone + PartialEq>(items: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !items.contains(item) {
            items.push(item.clone());
        }
    }
}
