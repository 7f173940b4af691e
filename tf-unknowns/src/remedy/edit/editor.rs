//! Reading and replacing expressions.

use super::change::TextChange;
use super::code::Code;
use super::comments::comments_in;
use crate::source::expr::{Expr, Kind};
use crate::source::{Files, Span};
use crate::walk::Hop;

#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub files: &'a Files,
}

impl<'a> Editor<'a> {
    /// Whether an expression can be edited: it is in the user's files, and is written in the syntax
    /// of expressions, which JSON's own arrays are not.
    pub fn can_edit(self, expr: &Expr) -> bool {
        let file = self.files.of(expr.span);
        let is_in_string = matches!(
            expr.kind,
            Kind::Traversal(..) | Kind::Call(_) | Kind::Loop(_) | Kind::Conditional(_)
        );
        file.is_users && (is_in_string || !file.is_json())
    }

    /// Whether a hop's expression can be edited and has text of its own, which the list in
    /// `a.*.b[0]` has not.
    pub fn can_edit_at(self, hop: &Hop) -> bool {
        let shares_text = hop.from.as_ref().is_some_and(|it| it.expr.span == hop.expr.span);
        self.can_edit(hop.expr) && !shares_text
    }

    pub fn code(self, expr: &Expr) -> Code {
        self.code_with(expr, &[])
    }

    /// An expression as it reads after those of the changes that are inside it.
    pub fn code_with(self, expr: &Expr, changes: &[TextChange]) -> Code {
        let mut inside: Vec<_> = (changes.iter())
            .filter_map(|change| match change {
                TextChange::Replace(span, new) if expr.span.contains(*span) => Some((*span, new)),
                TextChange::Replace(..) | TextChange::Add { .. } => None,
            })
            .collect();
        inside.sort_by_key(|(span, _)| *span);
        let mut text = self.files.text(expr.span).to_owned();
        for (span, new) in inside.into_iter().rev() {
            text.replace_range(span.start - expr.span.start..span.end - expr.span.start, new);
        }
        if self.files.of(expr.span).is_json() {
            text = serde_json::from_str(&format!("\"{text}\"")).unwrap_or(text);
        }
        Code::shaped_like(expr, text)
    }

    /// Puts an expression in place of another, whose precedence and comments it keeps.
    pub fn replace(self, old: &Expr, new: &Code) -> TextChange {
        // A conditional binds least, so anything can stand where it stood.
        let text = match old.kind {
            Kind::Conditional(_) => new.to_string(),
            _ => new.operand(),
        };
        let comments = comments_in(old, self.files).into_iter().map(|it| self.files.text(it));
        let lost: Vec<_> = comments.filter(|comment| !text.contains(comment)).collect();
        if lost.is_empty() {
            return self.put(old.span, &text);
        }
        let indent = self.indent_at(old.span);
        let lines = lost.into_iter().chain([text.as_str()]);
        let lines: String = lines.map(|line| format!("{indent}  {line}\n")).collect();
        self.put(old.span, &format!("(\n{lines}{indent})"))
    }

    /// Puts a part of an expression's text, such as a bracket, in place of another.
    pub fn put(self, span: Span, text: &str) -> TextChange {
        if !self.files.of(span).is_json() {
            return TextChange::Replace(span, text.to_owned());
        }
        let quoted = serde_json::Value::from(text).to_string();
        TextChange::Replace(span, quoted[1..quoted.len() - 1].to_owned())
    }

    /// Turns the `[` and `]` of a list, or of a loop that makes one, into braces.
    pub fn with_braces(self, list: &Expr) -> [TextChange; 2] {
        let Span { start, end, .. } = list.span;
        let text = self.files.text(list.span);
        let is_padded = |next: Option<char>| next.is_some_and(char::is_whitespace);
        let open = if is_padded(text.chars().nth(1)) { "{" } else { "{ " };
        let close = if is_padded(text.chars().nth_back(1)) { "}" } else { " }" };
        [
            self.put(Span { end: start + 1, ..list.span }, open),
            self.put(Span { start: end - 1, ..list.span }, close),
        ]
    }

    /// The span of an item of a list or a loop, with any parentheses or `"${ }"` around it.
    pub fn with_wrapping(self, item: &Expr) -> Span {
        let text = &self.files.of(item.span).text;
        let mut span = item.span;
        loop {
            let (before, after) = (text[..span.start].trim_end(), text[span.end..].trim_start());
            let wraps =
                |(open, close): &(&str, &str)| before.ends_with(open) && after.starts_with(close);
            let Some((open, close)) = [("(", ")"), ("\"${", "}\"")].into_iter().find(wraps) else {
                return span;
            };
            span.start = before.len() - open.len();
            span.end = text.len() - after.len() + close.len();
        }
    }

    /// The place after a loop's `for`, where the name of its key would go.
    pub fn after_for(self, looping: &Expr) -> Option<Span> {
        let comments = comments_in(looping, self.files);
        let mut starts =
            self.files.text(looping.span).match_indices("for").map(|it| looping.span.start + it.0);
        let start = starts.find(|it| comments.iter().all(|span| !span.range().contains(it)))?;
        Some(looping.span.at(start + "for".len()))
    }

    /// The indentation of the line on which the span starts.
    pub(super) fn indent_at(self, span: Span) -> &'a str {
        let file = self.files.of(span);
        let line = &file.text[file.lines_around(span.at(span.start))];
        &line[..line.len() - line.trim_start().len()]
    }
}
