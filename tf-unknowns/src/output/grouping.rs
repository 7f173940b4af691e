//! Grouping problems and causes that differ only in their instance, so that each is printed once.

use std::collections::HashMap;
use std::hash::Hash;

use crate::explain::{Cause, Problem, Reason};
use crate::remedy::Remedy;
use crate::source::{Files, Span};

/// Groups the problems that are at one place and have the same remedies.
pub fn problems<'a, 'p>(
    problems: &'a [(&'p Problem<'p>, &'p Remedy)],
) -> Vec<Vec<&'a (&'p Problem<'p>, &'p Remedy)>> {
    grouped(problems, |(it, remedy)| {
        let edits = remedy.choices().flat_map(|choice| &choice.edits);
        let edits: Vec<_> = edits.map(|edit| (edit.place.clone(), edit.new.clone())).collect();
        (it.kind, it.span, it.place.clone(), remedy.summary.clone(), edits)
    })
}

/// Groups the causes in one block whose trails start at one place and pass the same lines of the
/// user's files.
pub fn causes<'a>(
    causes: impl IntoIterator<Item = &'a Cause>,
    files: &Files,
) -> Vec<Vec<&'a Cause>> {
    grouped(causes, |it| {
        let own = it.trail.iter().filter(|step| files.of(step.span).is_users);
        (story(it), it.is_exact, own.map(|step| step.place.clone()).collect::<Vec<_>>())
    })
}

/// What two causes share if they differ only in their instance and attribute.
fn story(cause: &Cause) -> (String, Reason, Option<Span>) {
    let block =
        cause.address.object().map_or(cause.address.to_string(), |it| it.block().to_string());
    (block, cause.reason, cause.trail.first().map(|step| step.span))
}

/// Groups the items by a key. The groups are in the order of their first members.
pub(super) fn grouped<'a, T, K: Eq + Hash>(
    items: impl IntoIterator<Item = &'a T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<&'a T>> {
    let (mut groups, mut positions) = (Vec::<Vec<_>>::new(), HashMap::new());
    for item in items {
        let position = *positions.entry(key(item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(item);
    }
    groups
}
