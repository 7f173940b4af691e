//! What the `assume_*` functions make of a value.
//!
//! Each is called at plan and again at apply. What it says of an unknown at plan therefore has to
//! hold for every value that it lets through at apply.

mod equal;
mod keys;
mod length;
mod not_null;
mod prefix;
#[cfg(test)]
mod tests;

use provider_runtime::Diagnostic;
use provider_runtime::value::Path;

pub use self::equal::equal;
pub use self::keys::keys;
pub use self::length::{LengthBounds, length};
pub use self::not_null::not_null;
pub use self::prefix::prefix;

/// A destroy starts with an ordinary plan, which meets the same wrong assumption.
const WAY_OUT: &str = "Correct the assumption, or destroy with -refresh=false";

/// How a value differs from what was assumed. It quotes no value and no key, since the CLI does not
/// tell a function which of them are secret.
#[derive(Debug, PartialEq)]
pub struct Contradiction {
    path: Path,
    /// The rest of a sentence about the part at `path`.
    problem: String,
}

impl Contradiction {
    fn new(problem: impl Into<String>) -> Self {
        Self::at(Path::default(), problem)
    }

    fn at(path: Path, problem: impl Into<String>) -> Self {
        Self { path, problem: problem.into() }
    }

    pub fn in_function(self, function: &str) -> Diagnostic {
        let detail = format!("value{} {}. {WAY_OUT}", self.path, self.problem);
        Diagnostic::error(format!("Wrong assumption in {function}"), detail).at("value")
    }
}

pub fn invalid_argument(function: &str, parameter: &str, problem: &str) -> Diagnostic {
    let detail = format!("`{parameter}` {problem}.");
    Diagnostic::error(format!("Invalid argument to {function}"), detail).at(parameter)
}
