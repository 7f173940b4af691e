//! Strings that hold a value of their own, which has several spellings.

mod duration;
mod json;
#[cfg(test)]
mod tests;

pub use duration::parse_duration;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// A format that a string can have, such as JSON. The formats are constants and not an enum, so
/// that a provider links only the parsers that its schema uses.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Its word in a schema file.
    pub name: &'static str,
    /// What a string in this format is, to follow "must be".
    pub noun: &'static str,
    meaning: fn(&str) -> Option<String>,
}

impl Format {
    pub const JSON: Self = Self { name: "json", noun: "valid JSON", meaning: json::meaning };

    pub const RFC3339: Self = Self {
        name: "rfc3339",
        noun: "an RFC 3339 timestamp, such as `2030-01-31T12:00:00Z`",
        meaning: instant,
    };

    pub const DURATION: Self = Self {
        name: "duration",
        noun: "a duration, such as `90s` or `1h30m`",
        meaning: |text| Some(parse_duration(text)?.as_nanos().to_string()),
    };

    /// A text that all spellings of the value share, or `None` if `text` is not in this format.
    pub fn meaning(self, text: &str) -> Option<String> {
        (self.meaning)(text)
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Format {}

fn instant(text: &str) -> Option<String> {
    // The RFC's other separators and its lower case are refused by Terraform's own functions.
    if text.as_bytes().get(10) != Some(&b'T') || text.ends_with('z') {
        return None;
    }
    Some(OffsetDateTime::parse(text, &Rfc3339).ok()?.unix_timestamp_nanos().to_string())
}
