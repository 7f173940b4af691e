//! Putting together the instances that have the same story, so that it is told once.

use std::collections::HashMap;
use std::hash::Hash;

use crate::explain::{Cause, Problem, Reason};
use crate::remedy::Remedy;
use crate::source::Span;

/// Problems at one place with one kind of remedy.
pub fn problems<'a, 'p>(
    problems: &'a [(&'p Problem<'p>, &'p Remedy)],
) -> Vec<Vec<&'a (&'p Problem<'p>, &'p Remedy)>> {
    grouped(problems, |(it, remedy)| {
        let edits: Vec<_> =
            remedy.edits.iter().map(|edit| (edit.place.clone(), edit.new.clone())).collect();
        (it.kind, it.span, it.place.clone(), remedy.kind, edits)
    })
}

/// Causes in one block whose trails start at one place.
pub fn causes<'a>(causes: impl IntoIterator<Item = &'a Cause>) -> Vec<Vec<&'a Cause>> {
    grouped(causes, |it| (story(it), it.is_exact))
}

/// What two causes share if they differ only in their instance and attribute.
pub fn story(cause: &Cause) -> (String, Reason, Option<Span>) {
    let block =
        cause.address.object().map_or(cause.address.to_string(), |it| it.block().to_string());
    (block, cause.reason, cause.trail.first().map(|step| step.span))
}

/// In the order of their first members.
fn grouped<'a, T, K: Eq + Hash>(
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
