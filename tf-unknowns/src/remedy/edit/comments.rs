//! The comments inside an expression, which the syntax tree leaves out.

use crate::source::expr::{Expr, Kind};
use crate::source::{Files, Span};

/// The spans of the comments in an expression, in the order of the source. That of a line comment
/// leaves out the line feed.
pub fn comments_in(expr: &Expr, files: &Files) -> Vec<Span> {
    let file = files.of(expr.span);
    if file.is_json() {
        return Vec::new();
    }
    let is_string = |it: &&Expr| {
        matches!(it.kind, Kind::Text(_) | Kind::Template(_))
            && files.text(it.span).starts_with(['"', '<'])
    };
    let strings: Vec<_> = expr.descendants().filter(is_string).map(|it| it.span).collect();
    let mut comments = Vec::<Span>::new();
    for (offset, _) in files.text(expr.span).match_indices(['#', '/']) {
        let start = expr.span.start + offset;
        if strings.iter().chain(comments.last()).any(|span| span.range().contains(&start)) {
            continue;
        }
        let rest = &file.text[start..expr.span.end];
        let length = if rest.starts_with("/*") {
            rest.find("*/").map(|end| end + "*/".len())
        } else if rest.starts_with('#') || rest.starts_with("//") {
            rest.find('\n')
        } else {
            None
        };
        comments.extend(length.map(|length| Span { start, end: start + length, ..expr.span }));
    }
    comments
}
