//! A remedy, as plain data. This is also its JSON form.

use serde::Serialize;

use super::edit::{Edit, edits};
use super::kind::RemedyKind;
use super::proposal::Proposal;
use crate::address::{Address, Addresses};
use crate::source::{Files, Place};
use crate::terraform::Cli;

#[derive(Clone, Debug, Serialize)]
pub struct Remedy {
    pub kind: RemedyKind,
    pub summary: String,
    /// Whether its edits are safe or assert something. Missing if it has no edits.
    pub class: Option<Class>,
    /// What the user vouches for by taking it.
    pub asserts: Option<String>,
    /// The kinds that `fix` has to be told to accept.
    pub accept: Vec<RemedyKind>,
    /// Whether it can be used as it is. False if a person has to fill in a word in capitals, or
    /// edit more.
    #[serde(rename = "complete")]
    pub is_complete: bool,
    /// Whether a trial plan has proven the edits, which only `fix` takes the time for.
    #[serde(rename = "tried")]
    pub is_tried: bool,
    /// The user's own line that it is about.
    #[serde(flatten)]
    pub place: Place,
    pub edits: Vec<Edit>,
    /// The command to run, after the edits if there are any.
    pub command: Option<String>,
    /// The instances to apply first.
    pub targets: Vec<Address>,
    /// What the causes alone do not explain, such as a `try` that loses a known length.
    pub notes: Vec<String>,
    /// The other remedies, from the safest down.
    pub alternatives: Vec<Remedy>,
    /// What the edits were made from.
    #[serde(skip)]
    pub proposal: Option<Proposal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    /// The edits mean the same as the original for every value.
    Safe,
    /// The edits mean the same only if what they assert is true.
    Asserts,
}

impl Remedy {
    pub(super) fn without_edits(kind: RemedyKind, summary: &str, place: Place) -> Self {
        Self {
            kind,
            summary: summary.to_owned(),
            class: None,
            asserts: None,
            accept: Vec::new(),
            is_complete: true,
            is_tried: false,
            place,
            edits: Vec::new(),
            command: None,
            targets: Vec::new(),
            notes: Vec::new(),
            alternatives: Vec::new(),
            proposal: None,
        }
    }

    /// The remedy that makes a proposal's edits. It is placed at the first of them that replaces
    /// text, or else at `users_line`.
    pub(super) fn of(proposal: Proposal, cli: &Cli, files: &Files, users_line: &Place) -> Self {
        let edits = edits(&proposal.changes, files);
        let place = proposal.first_span().map_or_else(|| users_line.clone(), |it| files.place(it));
        let claims: Vec<_> = proposal.claims.iter().map(|claim| claim.text.as_str()).collect();
        let command = match proposal.targets.is_empty() {
            true => proposal.needs_init.then(|| format!("{} init", cli.name())),
            false => Some(targeted_apply(cli, &proposal.targets.iter().cloned().collect())),
        };
        let plain = Self::without_edits(proposal.kind, &proposal.summaries.join("; "), place);
        Self {
            class: Some(if proposal.is_safe() { Class::Safe } else { Class::Asserts }),
            asserts: (!claims.is_empty()).then(|| claims.join(";\n")),
            accept: proposal.asserting_kinds(),
            is_complete: proposal.is_complete,
            edits,
            command,
            targets: proposal.targets.clone(),
            proposal: Some(proposal),
            ..plain
        }
    }

    /// This one, and then its alternatives.
    pub fn choices(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.alternatives)
    }

    pub fn is_same_change(&self, other: &Self) -> bool {
        self.kind != RemedyKind::None
            && (self.kind, &self.summary, &self.edits, &self.command)
                == (other.kind, &other.summary, &other.edits, &other.command)
    }
}

/// The command that applies these targets, as a user would type it in a POSIX shell.
pub(super) fn targeted_apply(cli: &Cli, targets: &Addresses) -> String {
    let option = |target: &Address| {
        let text = target.to_string();
        // Only a NUL cannot be quoted, and an address spells that as an escape.
        format!(" -target={}", shlex::try_quote(&text).unwrap_or_default())
    };
    format!("{} apply{}", cli.name(), targets.iter().map(option).collect::<String>())
}
