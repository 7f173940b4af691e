//! Errors and warnings for the person who runs the CLI.

mod absence;
mod convert;
#[cfg(test)]
mod tests;

pub(crate) use absence::{Absence, Candidates};
pub use convert::ResultExt;

use crate::value::Path;
use crate::wire;

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// An error or warning for the person who runs the CLI. `?` makes one of most errors.
///
/// Its text must not quote a value of the configuration: a provider cannot tell which are secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub summary: String,
    pub detail: String,
    /// The attribute to underline. Empty for the whole block.
    pub path: Path,
    /// Further diagnostics that travel with this one, when a hook returns several as
    /// [`Diagnostics`].
    others: Vec<Diagnostic>,
    /// Why an `Attr::get` failed. It is cleared once the error names the attributes that it could
    /// be about.
    pub(crate) absence: Option<Absence>,
    /// Whether it is about one field of an API's answer, whose other fields have been merged.
    pub(crate) follows_answer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

impl Diagnostic {
    pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            summary: summary.into(),
            detail: detail.into(),
            path: Path::default(),
            others: Vec::new(),
            absence: None,
            follows_answer: false,
        }
    }

    /// Makes a warning, for [`Context::report`](crate::Context::report) or for `validate` to
    /// return. If any other hook returns it, it counts as an error.
    pub fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(summary, detail) }
    }

    /// Points at an attribute. Generated structs have a constant for each: `.at(Self::PATH)`.
    #[must_use]
    pub fn at(self, path: impl Into<Path>) -> Self {
        Self { path: path.into(), ..self }
    }

    /// This diagnostic, and the others that [`Diagnostics::into_result`] sent with it.
    pub fn into_all(mut self) -> Vec<Diagnostic> {
        let others = std::mem::take(&mut self.others);
        std::iter::once(self).chain(others).collect()
    }

    /// A fault of the provider, not of the configuration.
    pub(crate) fn bug(detail: impl std::fmt::Display) -> Self {
        Self::error("Bug in the provider", format!("{detail} Please report this."))
    }

    /// The error for a value that cannot be decoded. `what` is the value's role in the call, such
    /// as "configuration".
    pub(crate) fn unreadable(what: &str, error: wire::Error) -> Self {
        // The CLI shows a path only where it can underline it, which it cannot in state.
        let detail = if error.path.steps().is_empty() {
            format!("The {what} cannot be read: {error}.")
        } else {
            format!("The {what} cannot be read at {}: {error}.", quoted(&error.path))
        };
        Self::error(format!("Unreadable {what}"), detail).at(error.path)
    }
}

/// Several errors and warnings, for a hook to return at once.
#[derive(Clone, Debug, Default)]
#[must_use = "return it with `into_result`"]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.extend(diagnostic.into_all());
    }

    /// Turns the list into a hook's result: `Ok` if it is empty, and otherwise an `Err` that holds
    /// them all.
    pub fn into_result(self) -> Result<()> {
        let mut all = self.0.into_iter();
        match all.next() {
            None => Ok(()),
            Some(first) => Err(Diagnostic { others: all.collect(), ..first }),
        }
    }
}

/// A path as messages name it: `` `disk[0].size` ``.
pub(crate) fn quoted(path: &Path) -> String {
    format!("`{}`", path.to_string().trim_start_matches('.'))
}
