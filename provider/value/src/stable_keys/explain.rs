//! What `stable_keys` says to the person who reviews a plan.

use provider_runtime::Diagnostic;

use super::assign::Doubt;

const MAX_NAMES: usize = 10;

pub const UNKNOWN_SET: &str = "`value` is a set that is unknown as a whole, so every instance would \
    be updated or replaced, even if only one element changes. If it is `toset(list)`, pass the list \
    itself, and the elements that are known keep their keys. To change every instance all the same, \
    put `tolist` around the set, inside the assume_length, and set `strict = false`.";

/// The error of a strict plan that would have to guess, with the ways out. It may name keys, since
/// a key is part of an address and so no secret.
pub fn refusal(doubt: &Doubt) -> String {
    let vacated = some_of(doubt.vacated_keys.iter().map(|key| format!("{key:?}")));
    let unknown = some_of(doubt.unknown_positions.iter().map(|at| format!("value[{at}]")));
    format!(
        "stable_keys would have to guess. The elements under these keys have gone or are unknown: \
         {vacated}. Only the apply can tell whether they are among the unknown ones: {unknown}. A \
         wrong guess would hand one element's instance to another.\n\n\
         If you remove some elements and add others, do that in two applies. Otherwise apply what \
         the unknown elements come from first, with -target: an element that has changed then gets \
         a new instance. To let an instance follow whatever takes its element's place, set \
         `strict = false`, or pass a map with keys of your own."
    )
}

/// The warning of a plan that guesses. `keys` are those that it gives.
pub fn guess_warning(doubt: &Doubt, keys: &[String]) -> Diagnostic {
    let vacated = some_of(doubt.vacated_keys.iter().map(|key| format!("{key:?}")));
    let positions = doubt.unknown_positions.iter();
    let given = some_of(positions.map(|&at| format!("value[{at}] gets {:?}", keys[at])));
    Diagnostic::warning(
        "stable_keys had to guess which element an unknown one stands for",
        format!(
            "The elements under these keys have gone or are unknown: {vacated}. The places of the \
             unknown elements do not tell which of them they replace, so {given}.\n\n\
             If that is wrong, an instance passes from one element to another. Without \
             `strict = false`, a plan like this one fails."
        ),
    )
}

/// The error for an argument that the module would never give.
pub fn mismatch(attribute: &str, problem: &str) -> Diagnostic {
    Diagnostic::error(
        "The arguments do not match",
        format!("`{attribute}` {problem}. Call the stable_keys module, which sets it."),
    )
    .at(attribute)
}

fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    let left_out = names.len().saturating_sub(MAX_NAMES);
    let listed = names.take(MAX_NAMES).collect::<Vec<_>>().join(", ");
    if left_out == 0 { listed } else { format!("{listed} and {left_out} more") }
}
