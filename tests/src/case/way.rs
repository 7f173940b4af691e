//! The two ways to apply, which the CLI evaluates differently.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// `plan -out=FILE`, and then `apply FILE`.
    SavedPlan,
    /// `apply` alone. It does not evaluate a module's output again if that was known at plan.
    PlainApply,
}

/// What the CLI may evaluate differently in the two ways, or carry in another way from plan to apply.
const SIGNS: [&str; 9] = [
    "provider::",
    "module \"",
    "data \"",
    "action \"",
    "ephemeral",
    "sensitive",
    "timestamp()",
    "provider \"",
    "proposed_unknown",
];

/// Whether the way could matter to a configuration. With plain resources alone, a provider gets the
/// same calls in both.
pub(super) fn matters_to(configuration: &str) -> bool {
    SIGNS.iter().any(|sign| configuration.contains(sign))
}
