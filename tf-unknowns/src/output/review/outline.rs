//! A review in the order in which it matters: what goes, what is hidden, and then the rest.

use std::cmp::Reverse;
use std::hash::Hash;

use super::sentences::{self, counted};
use super::values;
use crate::output::grouping::grouped;
use crate::output::wording::listed;
use crate::plan::Action;
use crate::review::{Judged, Review, Root, RootKind, Verdict};

/// The most changes that are alike and still get a line each on a screen. More share one line.
const MAX_ALIKE: usize = 4;
/// For a screen: how many root causes are told, and how many lines of changes under each.
const MAX_ROOTS: usize = 8;
const MAX_UNDER_ROOT: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// What is alike is told once.
    Screen,
    /// Each change that is not noise has its line.
    Full,
}

pub struct Section {
    /// The heading. It holds no text of the user's.
    pub title: &'static str,
    /// Whether a reviewer has to read it.
    pub is_urgent: bool,
    pub entries: Vec<OutlineEntry>,
}

pub struct OutlineEntry {
    /// The entry's lines, indented and without any control character.
    pub lines: Vec<String>,
    /// How many changes it tells of.
    pub changes: usize,
}

/// The sections that have something in them.
pub fn sections(review: &Review, detail: Detail) -> Vec<Section> {
    let outline = Outline { review, detail };
    let (destructive, others): (Vec<_>, Vec<_>) =
        review.changes.iter().partition(|change| change.is_destructive());
    let with = |verdict| Vec::from_iter(others.iter().copied().filter(|it| it.verdict == verdict));
    let placeholders = review.placeholders.iter().map(sentences::placeholder);
    let placeholders = placeholders.map(|line| OutlineEntry::new(vec![line], 0)).collect();
    let sections = [
        ("One placeholder stands for the instances of each of these blocks", true, placeholders),
        ("Destroyed or replaced", true, outline.changes(destructive)),
        ("Hidden behind (known after apply)", true, outline.changes(with(Verdict::Hidden))),
        ("Shown by the plan", false, outline.changes(with(Verdict::Certain))),
        ("By root cause", false, outline.roots()),
    ];
    let sections = sections.into_iter().filter(|(_, _, entries)| !entries.is_empty());
    sections.map(|(title, is_urgent, entries)| Section { title, is_urgent, entries }).collect()
}

impl OutlineEntry {
    pub fn new(lines: Vec<String>, changes: usize) -> Self {
        Self { lines: lines.iter().map(|line| printable(line)).collect(), changes }
    }
}

struct Outline<'a> {
    review: &'a Review,
    detail: Detail,
}

impl Outline<'_> {
    fn changes(&self, mut changes: Vec<&Judged>) -> Vec<OutlineEntry> {
        changes.sort_by_key(|change| (change.action != Action::Destroy, change.verdict));
        let mut entries = Vec::new();
        for alike in grouped(changes, |change| self.likeness(change)) {
            match self.detail == Detail::Screen && alike.len() > MAX_ALIKE {
                true => entries.push(self.entry(&alike)),
                false => entries.extend(alike.chunks(1).map(|one| self.entry(one))),
            }
        }
        entries
    }

    /// The key by which changes are grouped: they are alike if their lines differ only in the
    /// address. Each block that is surely destroyed or replaced, and each type that is created, has
    /// a group of its own, so that none goes unnamed.
    fn likeness(&self, change: &Judged) -> impl Eq + Hash + use<> {
        let kind = match (change.verdict, change.action) {
            (Verdict::Certain, Action::Destroy | Action::Replace) => {
                change.address.block().to_string()
            }
            (_, Action::Create) => change.address.name().split('.').take(1).collect(),
            _ => String::new(),
        };
        let fate = sentences::fate(change, self.review.root_of(change));
        (change.verdict, fate, hidden_lines(change), kind)
    }

    fn entry(&self, alike: &[&Judged]) -> OutlineEntry {
        let first = alike[0];
        let addresses = listed(alike.iter().map(|change| change.address.to_string()));
        let fate = sentences::fate(first, self.review.root_of(first));
        let line = format!("{:7}  {addresses} {fate}", sentences::name(first.verdict));
        let details = hidden_lines(first).into_iter().map(|line| format!("{:11}{line}", ""));
        OutlineEntry::new([line].into_iter().chain(details).collect(), alike.len())
    }

    /// An entry for each root cause, starting with the one that has the most changes.
    fn roots(&self) -> Vec<OutlineEntry> {
        let caused = self.review.changes.iter().filter(|change| change.root.is_some());
        let mut groups = grouped(caused, |change| change.root);
        groups.sort_by_key(|changes| Reverse(changes.len()));
        let told = if self.detail == Detail::Screen { MAX_ROOTS } else { usize::MAX };
        let rest = groups.split_off(told.min(groups.len()));
        let mut advised = Vec::new();
        let entry = |changes: &Vec<&Judged>| {
            Some(self.root(self.review.root_of(changes[0])?, changes, &mut advised))
        };
        let mut entries: Vec<_> = groups.iter().filter_map(entry).collect();
        if !rest.is_empty() {
            let (causes, changes) = (counted(rest.len(), "more cause"), rest.concat());
            let line = format!("{causes}, which --markdown lists: {}", sentences::tally(&changes));
            entries.push(OutlineEntry::new(vec![line], changes.len()));
        }
        entries
    }

    /// The entry for one root cause and its changes. `advised` holds the remedies that have been
    /// given, so that none is repeated.
    fn root(
        &self,
        root: &Root,
        changes: &[&Judged],
        advised: &mut Vec<&'static str>,
    ) -> OutlineEntry {
        let mut under = Vec::new();
        let noise = changes.iter().filter(|change| change.verdict == Verdict::Noise).count();
        if noise > 0 {
            let noise = counted(noise, "change");
            under.push(format!("noise    {noise}, as things stand: {}", sentences::reason(root)));
        }
        let is_untold = |it: &&Judged| it.verdict == Verdict::Follows && !it.is_destructive();
        let mut entries = self.changes(changes.iter().copied().filter(is_untold).collect());
        let is_cut = self.detail == Detail::Screen && root.kind != RootKind::Keys;
        let rest =
            entries.split_off(entries.len().min(if is_cut { MAX_UNDER_ROOT } else { usize::MAX }));
        under.extend(entries.into_iter().flat_map(|entry| entry.lines));
        if !rest.is_empty() {
            under
                .push(format!("follows  {} more", rest.iter().map(|it| it.changes).sum::<usize>()));
        }
        if let Some(remedy) = sentences::remedy(root).filter(|_| noise > 0)
            && !advised.contains(&remedy)
        {
            under.push(format!("help: {remedy}"));
            advised.push(remedy);
        }
        let under = under.into_iter().map(|line| format!("  {line}"));
        let lines = [sentences::headline(root, changes)].into_iter().chain(under);
        OutlineEntry::new(lines.collect(), changes.len())
    }
}

fn hidden_lines(change: &Judged) -> Vec<String> {
    let hidden = change.attributes.iter().filter(|it| it.verdict == Verdict::Hidden);
    hidden.flat_map(values::lines).collect()
}

/// Escapes the characters with which a value could move the cursor, start a line, or reverse the
/// direction of the text.
fn printable(line: &str) -> String {
    let turns_text = |it| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut text = String::new();
    for character in line.chars() {
        match character.is_control() || turns_text(character) {
            true => text.extend(character.escape_default()),
            false => text.push(character),
        }
    }
    text
}
