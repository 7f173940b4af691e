//! One change to a file, and the form in which a user sees it.

use serde::Serialize;

use crate::source::{Files, Place, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum TextChange {
    /// Puts the text in place of the span. It is ready for its file, so in JSON it is escaped.
    Replace(Span, String),
    /// A top-level block, for the end of a file that may not exist yet.
    Add {
        file: String,
        /// What the block declares, such as `local.zone`. A module can have each only once.
        declares: String,
        block: String,
    },
}

/// Puts `new` in place of `old`, which starts at that line and column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Edit {
    #[serde(flatten)]
    pub place: Place,
    pub column: usize,
    pub old: String,
    pub new: String,
    /// Where `old` is. Missing for blocks that go at the end of the file.
    #[serde(skip)]
    pub span: Option<Span>,
}

impl TextChange {
    /// Whether the two cannot both be made. The same change twice counts as one.
    pub fn conflicts_with(&self, other: &Self) -> bool {
        let collide = match (self, other) {
            (Self::Replace(a, _), Self::Replace(b, _)) => {
                a.file == b.file && a.start < b.end && b.start < a.end
            }
            (Self::Add { file: a, declares, .. }, Self::Add { file: b, declares: other, .. }) => {
                declares == other && folder_of(a) == folder_of(b)
            }
            (Self::Replace(..), Self::Add { .. }) | (Self::Add { .. }, Self::Replace(..)) => false,
        };
        collide && self != other
    }
}

/// The replacements in the order of the source, and then one addition for each file.
pub fn edits(changes: &[TextChange], files: &Files) -> Vec<Edit> {
    let (mut replacements, mut additions) = (Vec::new(), Vec::<Edit>::new());
    for change in changes {
        match change {
            TextChange::Replace(span, new) => replacements.push(Edit {
                place: files.place(*span),
                column: files.of(*span).column_of(span.start),
                old: files.text(*span).to_owned(),
                new: new.clone(),
                span: Some(*span),
            }),
            TextChange::Add { file, block, .. } => {
                match additions.iter_mut().find(|it| it.place.file == *file) {
                    Some(earlier) => earlier.new += &format!("\n{block}\n"),
                    None => additions.push(addition(file, block, files)),
                }
            }
        }
    }
    replacements.sort_by_key(|edit| edit.span);
    [replacements, additions].concat()
}

fn addition(name: &str, block: &str, files: &Files) -> Edit {
    let (line, column, gap) = match files.iter().find(|file| file.name == name) {
        Some(file) => {
            let gap = if file.text.ends_with('\n') { "\n" } else { "\n\n" };
            (file.line_of(file.text.len()), file.column_of(file.text.len()), gap)
        }
        None => (1, 1, ""),
    };
    let place = Place { file: name.to_owned(), line };
    Edit { place, column, old: String::new(), new: format!("{gap}{block}\n"), span: None }
}

/// The folder in a file's name, with its last slash. It is empty for the root module.
pub fn folder_of(file: &str) -> &str {
    &file[..file.rfind('/').map_or(0, |slash| slash + 1)]
}
