use crate::value::Path;
use crate::wire;

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// An error or warning for the person who runs the CLI.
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

impl Diagnostic {
    pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        let (summary, detail) = (summary.into(), detail.into());
        Self { severity: Severity::Error, summary, detail, path: Path::default() }
    }

    pub fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(summary, detail) }
    }

    /// Points at an attribute. Generated structs have a constant for each: `.at(Self::PATH)`.
    #[must_use]
    pub fn at(self, path: impl Into<Path>) -> Self {
        Self { path: path.into(), ..self }
    }

    /// A fault of the provider, not of the configuration.
    pub(crate) fn bug(detail: impl std::fmt::Display) -> Self {
        Self::error("Bug in the provider", format!("{detail} Please report this."))
    }

    /// `what` is the value's role in the call, such as "configuration".
    pub(crate) fn unreadable(what: &str, error: wire::Error) -> Self {
        Self::error(format!("Unreadable {what}"), format!("The {what} cannot be read: {error}."))
            .at(error.path)
    }
}
