//! Ordinary Rust errors as diagnostics.

use std::error::Error;

use super::{Diagnostic, Result};
use crate::value::Path;

/// The summary of an error that was given no context.
const NO_CONTEXT: &str = "Error in the provider";

/// Turns an error into a diagnostic, whose detail is the error's message followed by those of its
/// sources.
fn describe<'a>(error: impl Into<Box<dyn Error + 'a>>) -> Diagnostic {
    let error: Box<dyn Error + 'a> = error.into();
    let mut detail = error.to_string();
    let mut source = error.source();
    while let Some(cause) = source {
        detail = format!("{detail}: {cause}");
        source = cause.source();
    }
    Diagnostic::error(NO_CONTEXT, detail)
}

/// Implements `From` for each error type, so that `?` passes it on. One impl for every error would
/// clash with a provider's own `impl From<ItsError> for Diagnostic`, so any other error goes
/// through [`ResultExt`].
macro_rules! diagnostic_from {
    ($($error:ty),* $(,)?) => {$(
        impl From<$error> for Diagnostic {
            fn from(error: $error) -> Self {
                describe(error)
            }
        }
    )*};
}

diagnostic_from![
    &str,
    String,
    Box<dyn Error>,
    anyhow::Error,
    serde_json::Error,
    crate::value::ParseNumberError,
    std::array::TryFromSliceError,
    std::char::CharTryFromError,
    std::char::ParseCharError,
    std::env::VarError,
    std::fmt::Error,
    std::io::Error,
    std::net::AddrParseError,
    std::num::ParseFloatError,
    std::num::ParseIntError,
    std::num::TryFromIntError,
    std::path::StripPrefixError,
    std::str::ParseBoolError,
    std::str::Utf8Error,
    std::string::FromUtf8Error,
    std::time::SystemTimeError,
    std::time::TryFromFloatSecsError,
];

impl From<Box<dyn Error + Send + Sync>> for Diagnostic {
    fn from(error: Box<dyn Error + Send + Sync>) -> Self {
        describe(error as Box<dyn Error>)
    }
}

/// Says what failed and where: `fs::write(…).context("Cannot write the file").at(Self::NAME)?`.
pub trait ResultExt<T>: Sized {
    /// Like [`context`](Self::context), for a summary that is made only on failure.
    fn with_context<S: Into<String>>(self, summary: impl FnOnce() -> S) -> Result<T>;

    /// Points the error at an attribute.
    fn at(self, path: impl Into<Path>) -> Result<T>;

    /// Gives the error a summary. Its own message becomes the detail.
    fn context(self, summary: impl Into<String>) -> Result<T> {
        self.with_context(|| summary)
    }
}

/// What [`ResultExt`] takes: a diagnostic, or any ordinary error.
pub trait Cause {
    fn into_diagnostic(self) -> Diagnostic;
}

impl Cause for Diagnostic {
    fn into_diagnostic(self) -> Diagnostic {
        self
    }
}

impl<'a, E: Into<Box<dyn Error + 'a>>> Cause for E {
    fn into_diagnostic(self) -> Diagnostic {
        describe(self)
    }
}

impl<T, E: Cause> ResultExt<T> for std::result::Result<T, E> {
    fn with_context<S: Into<String>>(self, summary: impl FnOnce() -> S) -> Result<T> {
        self.map_err(|error| {
            let mut error = error.into_diagnostic();
            let former_summary = std::mem::replace(&mut error.summary, summary().into());
            if former_summary != NO_CONTEXT {
                error.detail = format!("{former_summary}: {}", error.detail);
            }
            error
        })
    }

    fn at(self, path: impl Into<Path>) -> Result<T> {
        self.map_err(|error| error.into_diagnostic().at(path))
    }
}

impl<T> ResultExt<T> for Option<T> {
    fn with_context<S: Into<String>>(self, summary: impl FnOnce() -> S) -> Result<T> {
        self.ok_or_else(|| Diagnostic::error(summary(), ""))
    }

    fn at(self, path: impl Into<Path>) -> Result<T> {
        self.context("Missing value").at(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug)]
    struct Own;

    impl std::fmt::Display for Own {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("its message")
        }
    }

    impl Error for Own {}

    impl From<Own> for Diagnostic {
        fn from(_: Own) -> Self {
            Self::error("Its own summary", "")
        }
    }

    #[test]
    fn an_error_may_have_its_own_conversion_and_takes_a_context_without_one() {
        assert_eq!(Diagnostic::from(Own).summary, "Its own summary");
        let failed = Err::<(), _>(Own).context("Cannot do it");
        assert_eq!(failed, Err(Diagnostic::error("Cannot do it", "its message")));
    }
}
