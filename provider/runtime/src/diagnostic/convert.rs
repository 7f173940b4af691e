//! Ordinary Rust errors as diagnostics.

use std::error::Error;

use super::{Diagnostic, Result};
use crate::value::Path;

/// The summary of an error that was given no context.
const NO_CONTEXT: &str = "Error in the provider";

/// The detail is the error's message followed by those of its sources.
impl<'a, E: Into<Box<dyn Error + 'a>>> From<E> for Diagnostic {
    fn from(error: E) -> Self {
        let error: Box<dyn Error + 'a> = error.into();
        let mut detail = error.to_string();
        let mut source = error.source();
        while let Some(cause) = source {
            detail = format!("{detail}: {cause}");
            source = cause.source();
        }
        Self::error(NO_CONTEXT, detail)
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

impl<T, E: Into<Diagnostic>> ResultExt<T> for std::result::Result<T, E> {
    fn with_context<S: Into<String>>(self, summary: impl FnOnce() -> S) -> Result<T> {
        self.map_err(|error| {
            let mut error: Diagnostic = error.into();
            let former_summary = std::mem::replace(&mut error.summary, summary().into());
            if former_summary != NO_CONTEXT {
                error.detail = format!("{former_summary}: {}", error.detail);
            }
            error
        })
    }

    fn at(self, path: impl Into<Path>) -> Result<T> {
        self.map_err(|error| error.into().at(path))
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
