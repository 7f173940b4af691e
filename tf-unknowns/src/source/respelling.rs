//! Parsing what the CLI accepts and `hcl-edit` does not.
//!
//! There are four such forms: a key that an object repeats, a heredoc line that starts with the
//! heredoc's marker, an empty heredoc, and a line break inside a `for` outside any bracket. The
//! only other parser for Rust, `tree-sitter-hcl`, refuses more, such as the number `1e3`.
//!
//! So each is respelled in a copy of the text, with as many bytes as it had. No position moves.

use std::collections::HashMap;
use std::ops::Range;

use hcl_edit::Ident;
use hcl_edit::expr::Expression;
use hcl_edit::parser::{Error, parse_expr};

/// The most text to parse again for one file and, below, the most attempts.
const MAX_BYTES: usize = 64 << 20;
const MAX_ATTEMPTS: usize = 2_000;

/// What stood in each range where the parser saw something of another meaning.
pub type Originals = HashMap<Range<usize>, Original>;

pub enum Original {
    /// An object's key. Its spans count from the start of the range.
    Key(Expression),
    EmptyText,
}

/// A heredoc, by the two places of its marker.
struct Heredoc {
    start: usize,
    opening: Range<usize>,
    closing: Range<usize>,
}

/// Runs one of the parsers of `hcl-edit`, and again after each respelling.
pub fn parse<T>(text: &str, parser: fn(&str) -> Result<T, Error>) -> Result<(T, Originals), Error> {
    let mut copy = Respelled { text: text.to_owned(), originals: Originals::new() };
    copy.empty_heredocs();
    let mut error = match parser(&copy.text) {
        Ok(syntax) => return Ok((syntax, copy.originals)),
        Err(error) => error,
    };
    for attempt in 0..MAX_ATTEMPTS.min(MAX_BYTES / text.len().max(1)) {
        let stop = error.location().offset();
        let respelled = if error.message().contains("redefined object key") {
            copy.repeated_key(stop, attempt)
        } else {
            copy.heredoc_marker(stop).or_else(|| copy.line_break(stop))
        };
        if respelled.is_none() {
            break;
        }
        match parser(&copy.text) {
            Ok(syntax) => return Ok((syntax, copy.originals)),
            Err(next) if next.location().offset() >= stop => error = next,
            Err(_) => break,
        }
    }
    Err(error)
}

/// The copy of the text. A method gives nothing if it finds nothing to respell.
struct Respelled {
    text: String,
    originals: Originals,
}

impl Respelled {
    /// Respells each empty heredoc as a string. The parser would otherwise read on to the end of
    /// the next heredoc.
    fn empty_heredocs(&mut self) {
        let is_empty = |it: &Heredoc| it.body(&self.text).trim_matches([' ', '\t']) == "\n";
        let empty: Vec<_> = heredocs(&self.text).filter(is_empty).collect();
        for heredoc in empty {
            let range = heredoc.start..heredoc.closing.end;
            self.text.replace_range(range.clone(), &format!("\"{}\"", " ".repeat(range.len() - 2)));
            self.originals.insert(range, Original::EmptyText);
        }
    }

    /// Puts another word in place of the repeated key at `start`. Each attempt takes a different
    /// word, in case the object has that one too.
    fn repeated_key(&mut self, start: usize, attempt: usize) -> Option<()> {
        let rest = self.text.get(start..)?;
        let mut spellings = rest.match_indices(['=', ':']).map(|(end, _)| rest[..end].trim_end());
        let (length, key) = spellings.find_map(|it| Some((it.len(), parse_expr(it).ok()?)))?;
        let range = start..start + length;
        self.text.replace_range(range.clone(), &words(length).cycle().nth(attempt)?);
        self.originals.entry(range).or_insert(Original::Key(key));
        Some(())
    }

    /// Gives another marker to the last heredoc before `stop` that the parser ends too early.
    fn heredoc_marker(&mut self, stop: usize) -> Option<()> {
        let text = &self.text;
        let starts_a_line = |heredoc: &Heredoc, word: &str| {
            heredoc.body(text).lines().any(|line| line.trim_start().starts_with(word))
        };
        let earlier = heredocs(text).take_while(|it| it.start < stop);
        let heredoc = earlier.filter(|it| starts_a_line(it, &text[it.opening.clone()])).last()?;
        let marker = words(heredoc.opening.len()).find(|word| !starts_a_line(&heredoc, word))?;
        self.text.replace_range(heredoc.opening, &marker);
        self.text.replace_range(heredoc.closing, &marker);
        Some(())
    }

    fn line_break(&mut self, stop: usize) -> Option<()> {
        let range = break_at(&self.text, stop)?;
        self.text.replace_range(range.clone(), &" ".repeat(range.len()));
        Some(())
    }
}

impl Heredoc {
    /// All that is between the two markers.
    fn body<'t>(&self, text: &'t str) -> &'t str {
        &text[self.opening.end..self.closing.start]
    }
}

/// The heredocs as the CLI reads them: each ends at the line where its marker stands alone.
fn heredocs(text: &str) -> impl Iterator<Item = Heredoc> {
    text.match_indices("<<").filter_map(|(start, _)| {
        let (line, body) = text[start..].split_once('\n')?;
        let marker = line.trim_start_matches(['<', '-']);
        Ident::try_new(marker).ok()?;
        let line_end = start + line.len();
        let mut position = line_end + 1;
        for line in body.split_inclusive('\n') {
            if line.trim() == marker {
                let end = position + line.trim_end().len();
                let opening = line_end - marker.len()..line_end;
                return Some(Heredoc { start, opening, closing: end - marker.len()..end });
            }
            position += line.len();
        }
        None
    })
}

/// Identifiers of one length.
fn words(length: usize) -> impl Iterator<Item = String> + Clone {
    ('A'..='Z').chain('a'..='z').map(move |letter| letter.to_string().repeat(length))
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

/// Where a line's comment starts, or the line's length if it has none.
fn comment_start(line: &str) -> usize {
    let is_outside_strings = |at: &usize| {
        let before = &line[..*at];
        let quotes = before.matches('"').count() - before.matches("\\\"").count();
        quotes.is_multiple_of(2)
    };
    let marks = line.match_indices('#').chain(line.match_indices("//")).map(|(at, _)| at);
    marks.filter(is_outside_strings).min().unwrap_or(line.len())
}
