//! A remedy for one cause, and how those of several causes make one.

use super::RemedyKind;
use super::editor::Change;

/// How many ways to mend one problem by editing are offered.
const MAX_CHOICES: usize = 3;

#[derive(Clone, PartialEq)]
pub struct Fix {
    pub kind: RemedyKind,
    pub summaries: Vec<String>,
    pub asserts: Vec<String>,
    pub changes: Vec<Change>,
    /// False if the user has to fill something in or weigh a risk first.
    pub is_ready: bool,
    /// What has to be applied on its own after the changes.
    pub targets: Vec<String>,
}

impl Fix {
    pub fn new(kind: RemedyKind, summary: impl Into<String>, changes: Vec<Change>) -> Self {
        let summaries = vec![summary.into()];
        Self { kind, summaries, asserts: Vec::new(), changes, is_ready: true, targets: Vec::new() }
    }

    pub fn asserting(mut self, claim: impl Into<String>) -> Self {
        self.asserts.push(claim.into());
        self
    }

    pub fn ready_if(mut self, is_ready: bool) -> Self {
        self.is_ready &= is_ready;
        self
    }

    /// Both at once, unless they change the same text in different ways.
    pub fn and(mut self, other: &Self) -> Option<Self> {
        if other.changes.iter().any(|new| self.changes.iter().any(|old| old.conflicts_with(new))) {
            return None;
        }
        add_new(&mut self.summaries, &other.summaries);
        add_new(&mut self.asserts, &other.asserts);
        add_new(&mut self.changes, &other.changes);
        add_new(&mut self.targets, &other.targets);
        self.kind = self.kind.max(other.kind);
        Some(self.ready_if(other.is_ready))
    }
}

/// Given each part's fixes from the best down: the best for all parts, then the second best, and so on.
pub fn for_all_parts(parts: &[Vec<Fix>]) -> Vec<Fix> {
    let of_rank = |rank: usize| {
        let mut fixes = parts.iter().map(|fixes| fixes.get(rank).or(fixes.last()));
        let first = fixes.next()??.clone();
        fixes.try_fold(first, |all, fix| all.and(fix?))
    };
    let mut fixes: Vec<_> = (0..MAX_CHOICES).filter_map(of_rank).collect();
    fixes.dedup();
    fixes
}

fn add_new<T: Clone + PartialEq>(items: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !items.contains(item) {
            items.push(item.clone());
        }
    }
}
