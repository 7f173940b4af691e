//! Adding to and taking from a list of references, such as a `depends_on`.

use super::change::TextChange;
use super::comments::comments_in;
use super::editor::Editor;
use crate::source::expr::Expr;
use crate::source::{Argument, Span};

impl Editor<'_> {
    /// Puts the item first, in a list in the native syntax.
    pub fn add_item(self, list: &Expr, item: &str) -> TextChange {
        let text = self.files.text(list.span);
        let new = match list.items().first() {
            None => format!("[{item}"),
            Some(first) if text[..first.span.start - list.span.start].contains('\n') => {
                format!("[\n{}{item},", self.indent_at(first.span))
            }
            Some(_) => format!("[{item}, "),
        };
        TextChange::Replace(Span { end: list.span.start + 1, ..list.span }, new)
    }

    /// Takes these items out of the argument's list, and the argument too if none is left.
    pub fn remove_items(self, argument: &Argument, removed: &[&Expr]) -> Vec<TextChange> {
        let list = &argument.value;
        let (gone, kept): (Vec<_>, Vec<_>) =
            list.items().iter().partition(|item| removed.iter().any(|it| it.id == item.id));
        let kept: Vec<_> = kept.iter().map(|item| self.code(item).to_string()).collect();
        let comments: Vec<_> =
            comments_in(list, self.files).into_iter().map(|it| self.files.text(it)).collect();
        if self.files.of(list.span).is_json() {
            vec![TextChange::Replace(list.span, serde_json::Value::from(kept).to_string())]
        } else if kept.is_empty() && comments.is_empty() {
            vec![self.remove(argument.span)]
        } else if kept.is_empty() {
            let line_break = format!("\n{}", self.indent_at(argument.span));
            vec![TextChange::Replace(argument.span, comments.join(&line_break))]
        } else if comments.is_empty() && !self.files.text(list.span).contains('\n') {
            vec![TextChange::Replace(list.span, format!("[{}]", kept.join(", ")))]
        } else {
            gone.iter().map(|item| self.remove(self.with_comma(item))).collect()
        }
    }

    fn with_comma(self, item: &Expr) -> Span {
        let span = self.with_wrapping(item);
        let text = &self.files.of(span).text;
        let rest = text[span.end..].trim_start().strip_prefix(',');
        rest.map_or(span, |rest| Span {
            end: text.len() - rest.trim_start_matches(' ').len(),
            ..span
        })
    }

    /// Deletes a span, and its lines too if nothing else is on them.
    fn remove(self, span: Span) -> TextChange {
        let file = self.files.of(span);
        let lines = file.lines_around(span);
        let is_alone = file.text[lines.clone()].trim() == self.files.text(span).trim();
        let whole_lines = Span { start: lines.start, end: lines.end + 1, ..span };
        TextChange::Replace(if is_alone { whole_lines } else { span }, String::new())
    }
}
