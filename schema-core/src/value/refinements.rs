//! What a plan can know about a value that is still unknown, such as its prefix or its length.

use std::cmp::Ordering;

use unicode_normalization::char::canonical_combining_class;

use super::Number;

/// The most bytes of a prefix. The CLI passes on no more of a prefix than this, and refuses a much
/// longer one.
pub const MAX_PREFIX_BYTES: usize = 256;

/// What is already known about an unknown value.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Refinements {
    pub is_null: Option<bool>,
    pub prefix: Option<String>,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub min_length: Option<u64>,
    pub max_length: Option<u64>,
}

/// One end of the range in which an unknown number lies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bound {
    pub number: Number,
    pub inclusive: bool,
}

impl Refinements {
    /// Whether no number or no length lies between its bounds.
    pub fn has_empty_range(&self) -> bool {
        let has_no_number = match (&self.min, &self.max) {
            (Some(min), Some(max)) => match min.number.cmp(&max.number) {
                Ordering::Less => false,
                Ordering::Equal => !(min.inclusive && max.inclusive),
                Ordering::Greater => true,
            },
            _ => false,
        };
        has_no_number || self.max_length.is_some_and(|max| self.min_length > Some(max))
    }
}

/// As much of a prefix as the CLI keeps.
pub fn shortened_prefix(prefix: &str) -> &str {
    let mut end = prefix.len().min(MAX_PREFIX_BYTES);
    while !prefix.is_char_boundary(end) {
        end -= 1;
    }
    &prefix[..end]
}

/// As much of a prefix as stays the same whatever follows it.
///
/// The CLI composes each string, so that `e` and a following accent become `é`, which does not
/// start with `e`. The last character therefore goes, with its marks, unless nothing composes with
/// it.
pub fn safe_prefix(prefix: &str) -> &str {
    let is_inert = |last: char| match last {
        // A stroke makes these `≮`, `≠` and `≯`.
        '<' | '=' | '>' => false,
        _ => last.is_ascii() && !last.is_ascii_alphabetic(),
    };
    if prefix.ends_with(is_inert) {
        return prefix;
    }
    let last_base = prefix.rfind(|letter| canonical_combining_class(letter) == 0);
    &prefix[..last_base.unwrap_or(0)]
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn no_character_that_follows_changes_a_safe_prefix() {
        let marks = ('\u{300}'..='\u{36f}').chain(['\u{1161}', '\u{11a8}', '\u{3099}']);
        let others = ["é", "q\u{301}", "a\u{316}", "\u{1100}", "가", "か", "€"].map(str::to_owned);
        for end in (' '..='~').map(String::from).chain(others) {
            let prefix = format!("x-{end}");
            for next in marks.clone() {
                let whole: String = format!("{prefix}{next}").nfc().collect();
                assert!(whole.starts_with(safe_prefix(&prefix)), "{prefix:?} and {next:?}");
            }
        }
        assert_eq!(["web-", "v1", "web", "é", ""].map(safe_prefix), ["web-", "v1", "we", "", ""]);
    }
}
