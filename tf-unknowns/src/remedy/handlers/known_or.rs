//! Gives a provider a fallback to plan with, and the real value during apply.
//!
//! ```text
//! host = aws_eks_cluster.main.endpoint
//! ```
//! becomes
//! ```text
//! host = provider::value::known_or(aws_eks_cluster.main.endpoint, FALLBACK)
//! ```

use crate::explain::Problem;
use crate::remedy::edit::{Code, Editor};
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::source::expr::Kind;
use crate::walk::Hop;

pub fn propose(editor: Editor, problem: &Problem) -> Option<Proposal> {
    let (_, scope) = problem.subject.as_ref()?;
    let is_value =
        |hop: &&Hop| !matches!(hop.expr.kind, Kind::Blocks(_) | Kind::Object(_) | Kind::Loop(_));
    let mut changes = Vec::new();
    for end in problem.findings.iter().flat_map(|finding| &finding.routes) {
        let value = end.route().into_iter().find(is_value).filter(|it| editor.can_edit_at(it))?;
        let arguments = format!("{}, FALLBACK", editor.code(value.expr));
        let change =
            editor.replace(value.expr, &Code::call("provider::value::known_or", arguments));
        if !changes.contains(&change) {
            changes.push(change);
        }
    }
    let summary =
        "plan with a fallback of yours in place of the capitals, and apply with the real value";
    let proposal = Proposal::new(RemedyKind::KnownOr, summary, changes)
        .requiring(editor.require_provider(scope.module()))
        .asserting("the provider can plan, and refresh what it has, with the fallback");
    Some(proposal.incomplete())
}
