//! Reads the `input` of a `terraform_data`, of which `output` is a copy made during apply. Safe.
//!
//! ```text
//! for_each = toset(terraform_data.settings.output.zones)
//! ```
//! becomes
//! ```text
//! for_each = toset(terraform_data.settings.input.zones)
//! ```

use hcl_edit::Ident;
use hcl_edit::expr::{Expression, TraversalOperator};

use crate::explain::finding::Finding;
use crate::remedy::edit::{Code, Editor};
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::walk::{Hop, Step};

/// Proposes to read `input` in the reference at which a route ends. `end` is that reference's first
/// word, `terraform_data`.
pub fn propose(editor: Editor, finding: &Finding, end: &Hop) -> Option<Proposal> {
    let instance =
        finding.instance.as_ref().filter(|it| it.change.type_name == "terraform_data")?;
    let reference = end.from.as_deref().filter(|hop| editor.can_edit_at(hop))?.expr;
    // The attribute comes after the resource's name, and after its key if it has one.
    let position = 1 + usize::from(instance.block?.repetition().is_some());
    if end.need.path.get(position) != Some(&Step::Key("output".into())) {
        return None;
    }
    let of_input = end.need.without_steps(position + 1).under(Step::Key("input".into()));
    if !instance.unknowns(&of_input).is_empty() {
        return None;
    }
    let new = with_input_at(position, &editor.code(reference))?;
    let summary = "read `input`, of which `output` will be a copy";
    Some(Proposal::new(RemedyKind::Input, summary, vec![editor.replace(reference, &new)]))
}

/// The reference with `input` in place of the `output` at this position. `None` if the reference
/// ends before `output`, so that something else picks the attribute.
fn with_input_at(position: usize, reference: &Code) -> Option<Code> {
    let Expression::Traversal(mut traversal) =
        hcl_edit::parser::parse_expr(&reference.to_string()).ok()?
    else {
        return None;
    };
    match traversal.operators.get_mut(position)?.value_mut() {
        TraversalOperator::GetAttr(name) if name.as_str() == "output" => {
            *name.value_mut() = Ident::new("input");
        }
        _ => return None,
    }
    Some(Code::term(Expression::Traversal(traversal).to_string()))
}
