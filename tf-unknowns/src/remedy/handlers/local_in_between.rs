//! Refers to a resource through a local, since only a direct reference makes a read wait.
//!
//! ```text
//! data "aws_iam_policy_document" "read" {
//!   source_json = aws_s3_bucket.logs.policy
//! }
//! ```
//! becomes
//! ```text
//! data "aws_iam_policy_document" "read" {
//!   source_json = local.logs.policy
//! }
//!
//! locals {
//!   logs = aws_s3_bucket.logs
//! }
//! ```

use crate::remedy::edit::{Code, Editor, block_text, names};
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::walk::Hop;

/// Proposes a local for the resource that this reference names. The local holds the whole resource,
/// so an index stays behind whatever guards it.
pub fn propose(editor: Editor, reference: &Hop) -> Option<Proposal> {
    let Hop { expr, scope, from, .. } = reference;
    let [kind, label, ..] = expr.reference()[..] else { return None };
    if from.is_some() || !editor.can_edit(expr) {
        return None;
    }
    let (resource, old) = (format!("{kind}.{label}"), editor.code(expr).to_string());
    let name = names::for_declaration("local", &[label], scope.module());
    let new = Code::term(format!("local.{name}{}", old.strip_prefix(&resource)?));
    let block = block_text("locals", &[(&name, resource.clone())]);
    let changes = vec![
        editor.replace(expr, &new),
        editor.add_block(expr.span, format!("local.{name}"), block),
    ];
    let summary = "refer to it through a local, for which a read does not wait";
    let claim = format!(
        "the data source reads the same before and after any change of {resource}, even in a \
         fresh deployment"
    );
    Some(Proposal::new(RemedyKind::Reference, summary, changes).asserting(claim))
}
