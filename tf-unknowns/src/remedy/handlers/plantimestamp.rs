//! Uses the time of the plan, which is known, in place of the time of the apply.
//!
//! ```text
//! month = formatdate("YYYY-MM", timestamp())
//! ```
//! becomes
//! ```text
//! month = formatdate("YYYY-MM", plantimestamp())
//! ```

use crate::remedy::edit::Code;
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::remedy::workbench::Workbench;
use crate::walk::Hop;

pub fn propose(bench: &Workbench, call: &Hop) -> Option<Proposal> {
    call.expr.as_call("timestamp")?;
    if !bench.cli.has_plantimestamp() || !bench.editor.can_edit_at(call) {
        return None;
    }
    let change = bench.editor.replace(call.expr, &Code::term("plantimestamp()"));
    let summary = "use the time of the plan, which is known";
    let claim = "the time of the plan will do, and what is made from it should change when it does";
    Some(Proposal::new(RemedyKind::Plantimestamp, summary, vec![change]).asserting(claim))
}

/// Whether the time is cut down to a day, a month or a year on its way.
pub fn is_only_a_date(call: &Hop) -> bool {
    let route = call.route();
    let mut formats =
        route.iter().filter_map(|hop| hop.expr.as_call("formatdate")?.first()?.as_word());
    // What is between single quotes is no part of the pattern.
    formats.any(|it| it.split('\'').step_by(2).all(|part| !part.contains(['h', 'H', 'm', 's'])))
}
