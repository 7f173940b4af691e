//! The error of a wrong assumption.

use provider_runtime::Diagnostic;
use provider_runtime::value::Path;

/// The advice that ends the error of a wrong assumption. It covers a destroy, which starts with an
/// ordinary plan and so gets the error too.
pub(super) const WAY_OUT: &str = "Correct the assumption, or destroy with -refresh=false";

/// How a value differs from what was assumed. It quotes no value and no key, since the CLI does not
/// tell a function which of them are secret.
#[derive(Debug, PartialEq)]
pub struct Contradiction {
    path: Path,
    /// The rest of a sentence about the part at `path`.
    problem: String,
}

impl Contradiction {
    pub(super) fn new(problem: impl Into<String>) -> Self {
        Self::at(Path::default(), problem)
    }

    pub(super) fn at(path: Path, problem: impl Into<String>) -> Self {
        Self { path, problem: problem.into() }
    }

    pub fn in_function(self, function: &str) -> Diagnostic {
        let detail = format!("value{} {}. {WAY_OUT}", self.path, self.problem);
        Diagnostic::error(format!("Wrong assumption in {function}"), detail).at("value")
    }
}
