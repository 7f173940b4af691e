//! A further command of a step, such as a query or the invocation of an action.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::Named;
use crate::Project;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Command {
    /// Files to write first, as they are.
    pub files: Named<String>,
    /// Such as `query` or `apply -auto-approve -invoke=action.a_b.c`.
    pub run: String,
    /// Parts of the errors with which it fails.
    pub error: Vec<String>,
    /// Text that it prints, or must not print.
    pub prints: Vec<String>,
    pub hides: Vec<String>,
}

impl Command {
    pub(super) fn check(&self, project: &Project<'_>, allowed_warnings: &[String]) -> Result<()> {
        for (file, text) in &self.files {
            project.write(file, text)?;
        }
        let words: Vec<_> = self.run.split(' ').collect();
        let mut outcome = project.attempt(words[0], &words[1..])?;
        if self.error.is_empty() {
            outcome = outcome.passed(allowed_warnings)?;
        } else {
            outcome.failed_with(&self.error)?;
        }
        for text in &self.hides {
            ensure!(!outcome.has_printed(text), "{} printed {text:?}", self.run);
        }
        outcome.printed_all(&self.prints)
    }
}
