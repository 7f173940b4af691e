//! Line breaks inside a `for`, which the language allows everywhere and the parser only in brackets.
//!
//! Where the parser stops at one, it is blanked out and the file is parsed again. No position moves.

use std::ops::Range;

use hcl_edit::parser::{Error, parse_body};
use hcl_edit::structure::Body;

/// The most text to parse again for one file.
const MAX_BYTES: usize = 64 << 20;

pub fn parse(text: &str) -> Result<Body, Error> {
    let mut error = match parse_body(text) {
        Ok(body) => return Ok(body),
        Err(error) => error,
    };
    let mut text = text.to_owned();
    for _ in 0..MAX_BYTES / text.len().max(1) {
        let Some(range) = break_at(&text, error.location().offset()) else { break };
        text.replace_range(range.clone(), &" ".repeat(range.len()));
        match parse_body(&text) {
            Ok(body) => return Ok(body),
            Err(next) if next.location().offset() >= error.location().offset() => error = next,
            Err(_) => break,
        }
    }
    Err(error)
}

/// The line break just after a position, or else just before it, with the comment that it ends.
fn break_at(text: &str, position: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(position)?;
    let (rest_of_line, _) = after.split_once('\n')?;
    if rest_of_line[..comment_start(rest_of_line)].trim().is_empty() {
        return Some(position..position + rest_of_line.len() + 1);
    }
    let continues =
        after.starts_with(['?', ':', '.', '&', '|', '=', '!', '<', '>', '+', '-', '*', '/', '%']);
    let earlier = before.trim_end_matches([' ', '\t']).strip_suffix('\n').filter(|_| continues)?;
    let line_start = earlier.rfind('\n').map_or(0, |it| it + 1);
    Some(line_start + comment_start(&earlier[line_start..])..earlier.len() + 1)
}

/// The line's length if it has no comment.
fn comment_start(line: &str) -> usize {
    let is_outside_strings = |at: &usize| {
        let before = &line[..*at];
        let quotes = before.matches('"').count() - before.matches("\\\"").count();
        quotes.is_multiple_of(2)
    };
    let marks = line.match_indices('#').chain(line.match_indices("//")).map(|(at, _)| at);
    marks.filter(is_outside_strings).min().unwrap_or(line.len())
}
