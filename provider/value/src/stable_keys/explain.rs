//! What `stable_keys` says to the person who reviews a plan.

use provider_runtime::Diagnostic;

use super::assign::Guess;

const MAX_NAMES: usize = 10;

/// `keys` are those that the plan gives. A key is part of an address, and so is no secret.
pub fn guess_warning(guess: &Guess, keys: &[String]) -> Diagnostic {
    let vacated = some_of(guess.vacated_keys.iter().map(|key| format!("{key:?}")));
    let positions = guess.unknown_positions.iter();
    let given = some_of(positions.map(|&at| format!("value[{at}] gets {:?}", keys[at])));
    Diagnostic::warning(
        "stable_keys had to guess which element an unknown one stands for",
        format!(
            "The elements under these keys have gone or are unknown: {vacated}. The places of the \
             unknown elements do not tell which of them they replace, so {given}.\n\n\
             If that is wrong, an instance passes from one element to another. To leave no doubt, \
             remove, add or move elements in one apply, and replace them in another. \
             `strict = true` refuses a plan like this one."
        ),
    )
}

/// For arguments that the module would never give.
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
