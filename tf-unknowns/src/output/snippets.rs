//! Lines of the source with marks or changes on them.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Patch, Snippet};

use crate::source::{Files, Span};

/// A snippet of one file with these spans marked. Of a span that takes several lines, only the
/// first line is marked.
pub fn marked<'a>(
    files: &'a Files,
    marks: &[(Span, &'a str)],
    kind: AnnotationKind,
) -> Snippet<'a, Annotation<'a>> {
    let (snippet, offset) = around(files, marks.iter().map(|(span, _)| *span));
    snippet.annotations(marks.iter().map(|&(span, label)| {
        let first_line = files.text(span).lines().next().unwrap_or_default();
        let range = shifted(Span { end: span.start + first_line.len(), ..span }, offset);
        kind.span(range).label((!label.is_empty()).then_some(label))
    }))
}

pub fn patched(files: &Files, patches: Vec<(Span, String)>) -> Snippet<'_, Patch<'_>> {
    let (snippet, offset) = around(files, patches.iter().map(|(span, _)| *span));
    snippet.patches(patches.into_iter().map(|(span, new)| Patch::new(shifted(span, offset), new)))
}

/// A snippet of just the lines that the spans touch, and the byte at which it starts in the file.
/// Rendering takes time for each line that it is given.
fn around<'a, T: Clone>(
    files: &'a Files,
    spans: impl Iterator<Item = Span>,
) -> (Snippet<'a, T>, usize) {
    let hull =
        spans.reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end), ..a });
    let Some(hull) = hull else { return (Snippet::source(""), 0) };
    let file = files.of(hull);
    let lines = file.lines_around(hull);
    let snippet = Snippet::source(&file.text[lines.clone()]).path(&file.name);
    (snippet.line_start(file.line_of(lines.start)), lines.start)
}

fn shifted(span: Span, offset: usize) -> Range<usize> {
    span.start - offset..span.end - offset
}
