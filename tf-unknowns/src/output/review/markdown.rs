//! A review as a comment on a pull request. All text of the user's stands in code blocks, where it
//! can neither format the page nor mention anyone.

use super::outline::{self, Detail, OutlineEntry, Section};
use super::sentences::{self, counted};
use crate::review::Review;

/// The most bytes in all the code blocks together. GitHub takes 65,536 characters in a comment, so
/// this leaves room for the text around them.
const MAX_BYTES: usize = 60_000;
/// The most characters shown of a line, so that one long value does not push out the other changes.
const MAX_LINE: usize = 400;
const MAX_LINES_OF_CHANGE: usize = 40;

pub fn markdown(review: &Review) -> String {
    let mut sections = outline::sections(review, Detail::Full);
    // The CLI's errors stay in the log: they quote source, and a comment has more readers.
    let doubts =
        review.doubts.iter().map(|it| OutlineEntry::new(it.lines().map(Into::into).collect(), 0));
    if !review.doubts.is_empty() {
        let title = "Could not tell";
        sections.insert(0, Section { title, is_urgent: true, entries: doubts.collect() });
    }
    let texts: Vec<Vec<_>> =
        sections.iter().map(|section| section.entries.iter().map(clipped).collect()).collect();
    let sizes: Vec<usize> = texts.iter().map(|texts| texts.iter().map(String::len).sum()).collect();
    let mut page = format!("**tf-unknowns review.** {}\n", sentences::summary(review));
    for ((section, texts), room) in sections.iter().zip(&texts).zip(shares(&sizes)) {
        page += &folded(section, texts, room);
    }
    page
}

fn folded(section: &Section, texts: &[String], room: usize) -> String {
    let mut body = String::new();
    let mut shown = 0;
    while let Some(text) = texts.get(shown).filter(|text| body.len() + text.len() <= room) {
        body += text;
        shown += 1;
    }
    let changes =
        |entries: &[OutlineEntry]| entries.iter().map(|it| it.changes.max(1)).sum::<usize>();
    let cut = match changes(&section.entries[shown..]) {
        0 => String::new(),
        cut => format!("\n{cut} more did not fit in this comment.\n"),
    };
    let longest_run = body.split(|it| it != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run.max(2) + 1);
    let (title, count) = (section.title, changes(&section.entries));
    let open = if section.is_urgent && count <= MAX_LINES_OF_CHANGE { " open" } else { "" };
    format!(
        "\n<details{open}><summary>{title} ({count})</summary>\n\n\
         {fence}text\n{body}{fence}\n{cut}\n</details>\n"
    )
}

fn clipped(entry: &OutlineEntry) -> String {
    let mut text = String::new();
    for line in entry.lines.iter().take(MAX_LINES_OF_CHANGE) {
        text.extend(line.chars().take(MAX_LINE));
        if let Some(cut @ 1..) = line.chars().count().checked_sub(MAX_LINE) {
            text += &format!("... and {}", counted(cut, "more character"));
        }
        text.push('\n');
    }
    if let Some(cut @ 1..) = entry.lines.len().checked_sub(MAX_LINES_OF_CHANGE) {
        text += &format!("  ... and {}\n", counted(cut, "more line"));
    }
    text
}

/// The room of each section. A small one gets what it needs, and the large ones share the rest.
fn shares(sizes: &[usize]) -> Vec<usize> {
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_by_key(|&position| sizes[position]);
    let (mut shares, mut left) = (vec![0; sizes.len()], MAX_BYTES);
    for (served, position) in order.into_iter().enumerate() {
        shares[position] = sizes[position].min(left / (sizes.len() - served));
        left -= shares[position];
    }
    shares
}
