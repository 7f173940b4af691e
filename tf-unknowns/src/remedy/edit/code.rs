//! The text of an expression, which knows where it needs parentheses.

use std::fmt;

use crate::source::expr::{Expr, Kind};

/// The text of an expression. It prints in a form that can stand alone, such as between commas or
/// after `name =`.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    text: String,
    /// Whether an operator beside it would take only a part of it.
    has_operator: bool,
}

impl Code {
    /// A reference, a call, a literal, or anything else in brackets of its own.
    pub fn term(text: impl Into<String>) -> Self {
        Self { text: text.into(), has_operator: false }
    }

    /// The code of `expr`, given its own text, perhaps with changes inside. It gets parentheses if
    /// a heredoc or a line break needs them.
    pub(super) fn shaped_like(expr: &Expr, text: String) -> Self {
        let has_operator = matches!(
            expr.kind,
            Kind::Conditional(_) | Kind::Binary(..) | Kind::Not(_) | Kind::Negative(_)
        );
        let ends_in_heredoc = expr.descendants().any(|it| {
            it.span.end == expr.span.end
                && matches!(it.kind, Kind::Text(_) | Kind::Template(_))
                && text.contains("<<")
                && !text.ends_with(['"', ']', ')', '}'])
        });
        // The brackets that allowed its line breaks may not be around its new place.
        let has_bare_line_break =
            text.contains('\n') && (has_operator || matches!(expr.kind, Kind::Traversal(..)));
        if ends_in_heredoc {
            Self::term(format!("({text}\n)"))
        } else if has_bare_line_break {
            Self::term(format!("({text})"))
        } else {
            Self { text, has_operator }
        }
    }

    pub fn call(function: &str, arguments: impl fmt::Display) -> Self {
        Self::term(format!("{function}({arguments})"))
    }

    /// The text in a form that can stand beside any operator, with parentheses if need be.
    pub fn operand(&self) -> String {
        if self.has_operator { format!("({})", self.text) } else { self.text.clone() }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
