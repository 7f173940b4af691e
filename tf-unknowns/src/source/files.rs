//! The text of a configuration, and positions in it.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::line_endings::plain;

/// A range of bytes in one of the [`Files`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

/// A line as a person names it. The file is relative to the root module.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

/// One file of a configuration.
pub struct File {
    /// Its path relative to the root module, with forward slashes.
    pub name: String,
    pub path: PathBuf,
    /// Its text as it is saved.
    pub saved: String,
    /// Its text without a byte-order mark, and with plain line feeds.
    pub text: String,
    /// Whether it is the user's own. False in a module that was downloaded or vendored, where an
    /// edit would not last.
    pub is_users: bool,
    line_starts: Vec<usize>,
}

/// All the files that were read, in that order.
#[derive(Default)]
pub struct Files(Vec<File>);

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    /// The empty span at a position of the same file.
    pub fn at(self, position: usize) -> Self {
        Self { start: position, end: position, ..self }
    }
}

impl File {
    pub fn new(name: String, path: PathBuf, saved: String, is_users: bool) -> Self {
        let text = plain(&saved);
        let later_starts = text.match_indices('\n').map(|(position, _)| position + 1);
        let line_starts = [0].into_iter().chain(later_starts).collect();
        Self { name, path, saved, text, is_users, line_starts }
    }

    pub fn is_json(&self) -> bool {
        self.name.ends_with(".json")
    }

    /// The line of a position, counted from 1.
    pub fn line_of(&self, position: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= position)
    }

    /// The column of a position in characters, counted from 1.
    pub fn column_of(&self, position: usize) -> usize {
        let line_start = self.line_starts[self.line_of(position) - 1];
        self.text[line_start..position].chars().count() + 1
    }

    /// The whole lines that a span touches, without the last line feed.
    pub fn lines_around(&self, span: Span) -> Range<usize> {
        let start = self.line_starts[self.line_of(span.start) - 1];
        let next_line = self.line_starts.get(self.line_of(span.end));
        start..next_line.map_or(self.text.len(), |next| next - 1)
    }
}

impl Files {
    /// Adds a file, and returns the number by which spans name the file.
    pub fn add(&mut self, file: File) -> usize {
        self.0.push(file);
        self.0.len() - 1
    }

    pub fn get(&self, number: usize) -> &File {
        &self.0[number]
    }

    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.0.iter()
    }

    pub fn of(&self, span: Span) -> &File {
        self.get(span.file)
    }

    pub fn text(&self, span: Span) -> &str {
        &self.of(span).text[span.range()]
    }

    pub fn place(&self, span: Span) -> Place {
        let file = self.of(span);
        Place { file: file.name.clone(), line: file.line_of(span.start) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
