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
