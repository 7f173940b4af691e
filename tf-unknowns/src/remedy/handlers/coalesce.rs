//! Passes an unknown through `coalesce`, whose result the plan knows not to be null.
//!
//! ```text
//! count = aws_kms_key.main.arn != null ? 1 : 0
//! ```
//! becomes
//! ```text
//! count = coalesce(aws_kms_key.main.arn) != null ? 1 : 0
//! ```

use crate::remedy::edit::Code;
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::remedy::unknown_value::UnknownValue;
use crate::remedy::workbench::Workbench;
use crate::source::expr::Kind;
use crate::walk::{Aspect, Hop};

pub fn propose(bench: &Workbench, value: &UnknownValue) -> Option<Proposal> {
    if !bench.cli.refines_unknowns() {
        return None;
    }
    let (editor, Hop { expr, from, .. }) = (bench.editor, value.hop);
    let mut changes = vec![editor.replace(expr, &Code::call("coalesce", &value.typed))];
    match (&value.aspects[..], from.as_ref().map(|hop| &hop.expr.kind)) {
        (aspects, _) if aspects.iter().all(|it| **it == Aspect::Null) => {}
        // It refuses an empty string too, but the plan knows only that it refuses null.
        ([Aspect::Equals(text), ..], Some(Kind::Binary(left, _, right))) if text.is_empty() => {
            let empty = if left.id == expr.id { right } else { left };
            // A variable that happens to be empty now has to stay in the comparison.
            let Kind::Text(_) = empty.kind else { return None };
            changes.push(editor.replace(empty, &Code::term("null")));
        }
        _ => return None,
    }
    let summary = "`coalesce` never returns null, and the plan knows that";
    let claim = format!("{} will be neither null nor empty", editor.code(expr));
    Some(Proposal::new(RemedyKind::Coalesce, summary, changes).asserting(claim))
}
