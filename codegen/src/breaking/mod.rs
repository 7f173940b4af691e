//! The changes between two models that would break a configuration or a stored state.

mod api;
mod attribute;
mod body;
mod changelog;
mod definition;
mod function;
mod identity;

use self::body::Comparison;
pub use self::changelog::Changelog;
use crate::model::{Header, Provider};

const REMOVED: &str = "it was removed";

/// One sentence for each change that would break users of `before`.
pub fn changes(before: &[Provider], after: &[Provider]) -> Vec<String> {
    let mut report = Report::default();
    for old in before {
        match after.iter().find(|new| new.name == old.name) {
            Some(new) => report.compare(old, new),
            None => report.add(&subject(&old.block.header), [REMOVED.to_owned()]),
        }
    }
    report.sentences
}

#[derive(Default)]
struct Report {
    sentences: Vec<String>,
}

impl Report {
    fn compare(&mut self, before: &Provider, after: &Provider) {
        self.add(&subject(&before.block.header), definition::changes(&before.block, &after.block));
        let meta = Comparison::of(&before.meta, &after.meta, 0);
        self.add(&format!("provider_meta {}", before.name), meta.changes);

        for old in &before.definitions {
            let new = after.definitions.iter().find(|new| is_same(&old.header, &new.header));
            let changes = match new {
                Some(new) => summarised(&new.header, definition::changes(old, new)),
                None => vec![REMOVED.to_owned()],
            };
            self.add(&subject(&old.header), changes);
        }
        for old in &before.functions {
            let new = after.functions.iter().find(|new| is_same(&old.header, &new.header));
            let changes = match new {
                Some(new) => summarised(&new.header, function::changes(old, new)),
                None => vec![REMOVED.to_owned()],
            };
            self.add(&subject(&old.header), changes);
        }
    }

    fn add(&mut self, subject: &str, changes: impl IntoIterator<Item = String>) {
        for change in changes {
            self.sentences.push(format!("{subject}: {change}"));
        }
    }
}

/// The changes to report for a type. One that only the provider's modules use gets a single
/// sentence for them all.
fn summarised(header: &Header, changes: Vec<String>) -> Vec<String> {
    if header.internal && !changes.is_empty() {
        return vec!["it is internal, and has changed".to_owned()];
    }
    changes
}

fn subject(header: &Header) -> String {
    format!("{} {}", header.kind, header.full_name)
}

fn is_same(old: &Header, new: &Header) -> bool {
    old.kind == new.kind && old.name == new.name
}
