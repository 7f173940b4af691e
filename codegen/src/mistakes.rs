//! Mistakes in schema files, collected and then shown with their source.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// The most mistakes that one run shows. Nobody reads further, and each snippet costs a pass over
/// its file.
const MAX_SHOWN: usize = 200;

#[derive(Debug)]
pub(crate) struct Source {
    pub path: String,
    pub text: String,
}

/// A place in a schema file, in bytes.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

/// The mistakes found so far, ordered by file and place. One in shared text is listed once, however
/// often that text is used.
#[derive(Debug, Default)]
pub struct Mistakes(BTreeMap<Mistake, Option<Span>>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Mistake {
    path: String,
    offset: usize,
    message: String,
}

impl Mistakes {
    /// Records a mistake. The message says what is wrong and then, after a semicolon, what to do.
    pub(crate) fn add(&mut self, at: &Span, message: impl Into<String>) {
        let path = at.source.path.clone();
        let mistake = Mistake { path, offset: at.range.start, message: message.into() };
        self.0.insert(mistake, Some(at.clone()));
    }

    pub(crate) fn add_for_file(&mut self, path: &str, message: impl Into<String>) {
        self.0.insert(Mistake { path: path.to_owned(), offset: 0, message: message.into() }, None);
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (Mistake { path, message, .. }, span) in self.0.iter().take(MAX_SHOWN) {
            let Some(span) = span else {
                write!(f, "error: {message}\n --> {path}\n\n")?;
                continue;
            };
            let snippet = Snippet::source(&span.source.text)
                .path(path)
                .annotation(AnnotationKind::Primary.span(span.range.clone()));
            let report = [Level::ERROR.primary_title(message).element(snippet)];
            write!(f, "{}\n\n", Renderer::plain().render(&report))?;
        }
        match self.0.len() {
            1 => f.write_str("1 mistake in the schema files"),
            count @ ..=MAX_SHOWN => write!(f, "{count} mistakes in the schema files"),
            count => {
                write!(f, "{count} mistakes in the schema files; the first {MAX_SHOWN} are shown")
            }
        }
    }
}

impl std::error::Error for Mistakes {}

/// The choice that `written` is most likely a slip for.
pub(crate) fn nearest<'a>(
    written: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = written.to_lowercase();
    let mut candidates = Vec::new();
    for choice in choices {
        let allowed = choice.len().max(3).div_ceil(3);
        // Comparing lengths first keeps a very long word cheap.
        if written.len().abs_diff(choice.len()) > allowed {
            continue;
        }
        let distance = strsim::osa_distance(&written, choice);
        if distance <= allowed {
            candidates.push((distance, choice));
        }
    }
    candidates.into_iter().min().map(|(_, choice)| choice)
}

/// The second half of a message about a word that is not among `choices`.
pub(crate) fn suggest<'a>(written: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<_> = choices.into_iter().take(100).collect();
    match nearest(written, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => "none is defined, so define it first".to_owned(),
        None => format!("expected one of `{}`", choices.join("`, `")),
    }
}
