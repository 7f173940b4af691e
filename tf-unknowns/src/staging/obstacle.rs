//! What a plan's problems and errors mean for staging.

use std::collections::HashMap;

use super::{Addresses, block_of};
use crate::cli::Diagnostic;
use crate::explain::{Cause, Problem, ProblemKind, Reason};

#[derive(Clone, Debug)]
pub struct Obstacle {
    pub kind: ProblemKind,
    pub address: String,
    pub prospect: Prospect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// Applying these brings it nearer. There are none if it waits for another obstacle.
    After(Addresses),
    /// It comes from this function, which no plan knows.
    Never(String),
    Untraced,
}

/// Works out prospects.
pub struct Outlook<'a> {
    /// The instances that the plan replaces for nothing. To target one would be to replace it.
    pub needlessly_replaced: Addresses,
    /// Whether an instance has `ignore_changes`, and so can keep its first `timestamp()`.
    pub ignores_changes: &'a dyn Fn(&str) -> bool,
}

impl Outlook<'_> {
    pub fn obstacle(&self, problem: &Problem) -> Obstacle {
        let prospect = self.prospect(&problem.causes);
        Obstacle { kind: problem.kind, address: problem.address.clone(), prospect }
    }

    pub fn prospect(&self, causes: &[Cause]) -> Prospect {
        if let Some(function) = self.never_known(causes, |cause| cause.is_exact) {
            return Prospect::Never(function);
        }
        let nearest = nearest_resources(causes);
        if nearest.is_empty() {
            return self.never_known(causes, |_| true).map_or(Prospect::Untraced, Prospect::Never);
        }
        let ready = nearest.into_iter().filter(|cause| !self.follows_a_needless_replacement(cause));
        Prospect::After(ready.map(|cause| cause.address.clone()).collect())
    }

    fn never_known(&self, causes: &[Cause], counts: fn(&Cause) -> bool) -> Option<String> {
        causes.iter().filter(|cause| counts(cause)).find_map(|cause| match cause.reason {
            Reason::NeverKnown => Some(cause.address.clone()),
            Reason::Created | Reason::Replaced if (self.ignores_changes)(&cause.address) => None,
            _ => self.never_known(&cause.causes, counts),
        })
    }

    fn follows_a_needless_replacement(&self, cause: &Cause) -> bool {
        self.needlessly_replaced.contains(&cause.address)
            || cause.causes.iter().any(|behind| self.follows_a_needless_replacement(behind))
    }
}

/// Not the furthest: a name can be known before its object exists, and a read then finds nothing.
fn nearest_resources(causes: &[Cause]) -> Vec<&Cause> {
    let nearest = causes.iter().flat_map(|cause| match cause.reason {
        Reason::ReadAtApply => nearest_resources(&cause.causes),
        Reason::NeverKnown => Vec::new(),
        Reason::Created
        | Reason::Replaced
        | Reason::Updated
        | Reason::Destroyed
        | Reason::Candidate => vec![cause],
    });
    nearest.collect()
}

/// Whether an error can come from this provider block, such as `module.a.provider.google.east`.
pub fn is_providers_error(
    error: &Diagnostic,
    provider: &str,
    provider_types: Option<&HashMap<String, String>>,
) -> bool {
    let provider = block_of(provider);
    let Some(name) = after_modules(&provider).nth(1) else { return false };
    // `google-beta` serves `google_*`.
    let family = |word: &str| word.split(['_', '-']).next().map(str::to_owned);
    let is_it = |word: &str| {
        let kind = provider_types.and_then(|types| types.get(name)).map_or(name, String::as_str);
        family(word) == family(name) || family(word) == family(kind)
    };
    let context = error.snippet.as_ref().and_then(|it| it.context.as_deref()).unwrap_or_default();
    let subject = match (context.strip_prefix("provider "), &error.address) {
        (Some(label), _) => Some(label.trim_matches('"').to_owned()),
        (None, Some(address)) if !address.contains("provider[") => {
            let block = block_of(address);
            after_modules(&block).find(|it| !matches!(*it, "data" | "ephemeral")).map(str::to_owned)
        }
        (None, _) => None,
    };
    // The CLI gives no address when a provider fails to import.
    let may_be_of_import = error.range.is_none() || context == "import";
    (error.may_be_a_providers() || may_be_of_import && !error.asks_for_init())
        && subject.is_none_or(|word| is_it(&word))
}

fn after_modules(block: &str) -> impl Iterator<Item = &str> {
    let calls = block.split('.').step_by(2).take_while(|word| *word == "module").count();
    block.split('.').skip(2 * calls)
}
