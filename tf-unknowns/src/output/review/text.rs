//! A review for a terminal.

use annotate_snippets::renderer::Style;

use super::outline::{self, Detail};
use super::sentences;
use crate::review::Review;

pub fn text(review: &Review, is_coloured: bool) -> String {
    let bold = if is_coloured { Style::new().bold() } else { Style::new() };
    let mut text = format!("{bold}{}{bold:#}\n", sentences::summary(review));
    for section in outline::sections(review, Detail::Screen) {
        text += &format!("\n{bold}{}:{bold:#}\n", section.title);
        for line in section.entries.iter().flat_map(|entry| &entry.lines) {
            text += &format!("  {line}\n");
        }
    }
    text
}

/// The CLI's errors, and the limits of the answer.
pub fn remarks(review: &Review) -> String {
    let errors = review.errors.iter().map(|error| format!("{error}\n"));
    errors.chain(review.doubts.iter().map(|doubt| format!("error: {doubt}\n"))).collect()
}
