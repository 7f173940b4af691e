//! An error or a warning of the CLI, from its JSON log.

use std::fmt;

use serde::Deserialize;

use crate::address::Address;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Diagnostic {
    pub severity: String,
    pub summary: String,
    pub detail: String,
    pub address: Option<String>,
    pub range: Option<Range>,
    pub snippet: Option<Snippet>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Range {
    pub filename: String,
    pub start: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// The source that a diagnostic quotes. The CLI also lists the values of the expression there,
/// which are left out since they must not be printed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Snippet {
    pub context: Option<String>,
    pub code: String,
    pub start_line: usize,
}

impl Diagnostic {
    /// Whether the CLI refused an argument because it is unknown, and not because it is wrong.
    pub fn is_about_an_unknown(&self) -> bool {
        let detail = self.detail.split_whitespace().collect::<Vec<_>>().join(" ");
        let phrases = ["until apply", "after apply", "until the apply", "is not known"];
        self.summary.starts_with("Invalid ") && phrases.iter().any(|it| detail.contains(it))
    }

    /// Whether it names a provider's block or one of its resources, or speaks of a provider.
    pub fn may_be_a_providers(&self) -> bool {
        let context = self.snippet.as_ref().and_then(|snippet| snippet.context.as_deref());
        let is_in_provider = context.is_some_and(|context| context.starts_with("provider "));
        let is_placeless = self.range.is_none() && self.summary.to_lowercase().contains("provider");
        (self.address.is_some() || is_in_provider || is_placeless) && !self.asks_for_init()
    }

    pub fn asks_for_a_variable(&self) -> bool {
        self.summary == "No value for required variable"
    }

    /// What a targeted plan has to include as well, because it has moved.
    pub fn moved_resources(&self) -> Vec<Address> {
        if self.summary != "Moved resource instances excluded by targeting" {
            return Vec::new();
        }
        let quoted = self.detail.lines().filter_map(|line| line.strip_prefix("  -target="));
        quoted.filter_map(|address| serde_json::from_str(address).ok()).collect()
    }

    pub fn asks_for_init(&self) -> bool {
        let text = format!("{} {}", self.summary, self.detail);
        ["terraform init", "tofu init", "Required plugins are not"]
            .iter()
            .any(|it| text.contains(it))
    }
}

/// Prints the diagnostic in the CLI's own layout.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == "warning" { "Warning" } else { "Error" };
        writeln!(f, "{severity}: {}", self.summary)?;
        if let Some(Range { filename, start }) = &self.range {
            writeln!(f)?;
            if let Some(address) = &self.address {
                writeln!(f, "  with {address},")?;
            }
            write!(f, "  on {filename} line {}", start.line)?;
            if let Some(context) = self.snippet.as_ref().and_then(|it| it.context.as_ref()) {
                write!(f, ", in {context}")?;
            }
            writeln!(f, ":")?;
        }
        if let Some(snippet) = &self.snippet {
            for (number, line) in (snippet.start_line..).zip(snippet.code.lines()) {
                writeln!(f, "{number:4}: {line}")?;
            }
        }
        if !self.detail.is_empty() {
            writeln!(f, "\n{}", self.detail)?;
        }
        Ok(())
    }
}
