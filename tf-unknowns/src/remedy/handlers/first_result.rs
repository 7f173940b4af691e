//! Calls a function such as `uuid()` once, and keeps the result in state.
//!
//! ```text
//! name = uuid()
//! ```
//! becomes
//! ```text
//! name = terraform_data.uuid_7.output
//!
//! resource "terraform_data" "uuid_7" {
//!   input = uuid()
//!   lifecycle {
//!     ignore_changes = [input]
//!   }
//! }
//! ```

use crate::remedy::edit::{Code, Editor, names};
use crate::remedy::evaluation::{is_evaluated_once, is_guarded, stands_alone};
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::source::expr::Kind;
use crate::walk::Hop;

/// Proposes to move the call into a new resource. `is_for_gate` says that a `count` or `for_each`
/// takes the result, so that the resource has to be applied first.
pub fn propose(editor: Editor, call: &Hop, is_for_gate: bool) -> Option<Proposal> {
    let Hop { expr, scope, .. } = call;
    let Kind::Call(function) = &expr.kind else { return None };
    // In a loop or a repeated block, one result would stand for many different ones.
    let can_move = is_evaluated_once(call)
        && stands_alone(expr, scope)
        && (function.arguments.is_empty() || !is_guarded(call));
    if !can_move || !editor.can_edit_at(call) {
        return None;
    }
    let line = editor.files.place(expr.span).line.to_string();
    let label = names::for_declaration("terraform_data", &[&function.name, &line], scope.module());
    let (name, input) = (format!("terraform_data.{label}"), editor.code(expr));
    let block = format!(
        "resource \"terraform_data\" \"{label}\" {{\n  input = {input}\n  \
         lifecycle {{\n    ignore_changes = [input]\n  }}\n}}"
    );
    let changes = vec![
        editor.replace(expr, &Code::term(format!("{name}.output"))),
        editor.add_block(expr.span, name.clone(), block),
    ];
    let summary = "call it once, and keep the result in state";
    let mut proposal = Proposal::new(RemedyKind::IgnoreChanges, summary, changes)
        .asserting("one more new value is acceptable, and that one should stay");
    proposal.targets.extend(is_for_gate.then(|| scope.address(&name)));
    Some(proposal)
}
