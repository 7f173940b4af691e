//! Drops a `try`, which is unknown as a whole as soon as any part of its argument is.
//!
//! ```text
//! for_each = try(local.settings.records, {})
//! ```
//! becomes
//! ```text
//! for_each = local.settings.records
//! ```
//!
//! It is safe if the source shows that the argument cannot fail, and otherwise asserts that.

use crate::remedy::evaluation::cannot_fail;
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::remedy::workbench::Workbench;
use crate::source::expr::{Expr, Kind};
use crate::walk::{Aspect, Hop, Need};

pub fn propose<'a>(bench: &mut Workbench<'a>, end: &Hop<'a>) -> Option<Proposal> {
    let (call, tried) = hiding_try(bench, end)?;
    let editor = bench.editor;
    let is_first = call.expr.as_call("try")?[0].id == tried.id;
    if !is_first || !editor.can_edit_at(call) {
        return None;
    }
    let code = editor.code(tried);
    let summary = "drop the `try`, which hides what is known of its argument";
    let proposal =
        Proposal::new(RemedyKind::DropTry, summary, vec![editor.replace(call.expr, &code)]);
    Some(match cannot_fail(tried, &call.scope) {
        true => proposal,
        false => proposal.asserting(format!("`{code}` never fails, so no fallback is needed")),
    })
}

/// A sentence that names the `try` on this route that loses what is needed, in anyone's code.
pub fn note<'a>(bench: &mut Workbench<'a>, end: &Hop<'a>) -> Option<String> {
    let (call, _) = hiding_try(bench, end)?;
    let lost = match call.need.own() {
        Some(Aspect::Keys) => "keys",
        Some(Aspect::Length | Aspect::Elements | Aspect::Empty) => "length",
        Some(_) | None => "known parts",
    };
    Some(format!(
        "the `try` at {} loses the {lost}: its result is unknown as a whole if any part of what \
         it tries is",
        bench.editor.files.place(call.expr.span)
    ))
}

/// The `try` on this route that hides what is known, and that argument of it of which the plan
/// knows all that is needed.
fn hiding_try<'h, 'a>(
    bench: &mut Workbench<'a>,
    end: &'h Hop<'a>,
) -> Option<(&'h Hop<'a>, &'a Expr)> {
    let is_try = |hop: &Hop| match &hop.expr.kind {
        Kind::Call(call) => call.name == "try" && !call.spreads_last,
        _ => false,
    };
    let call = end.route().into_iter().find(|hop| is_try(hop) && hop.need != Need::VALUE)?;
    let arguments = call.expr.as_call("try")?;
    // A fallback such as `{}` is known, but is not what the user passed.
    let mut passed =
        arguments.iter().filter(|it| !it.children().is_empty() || !it.reference().is_empty());
    let known = passed.find(|it| bench.causes(it, &call.scope, call.need.clone()).is_empty())?;
    Some((call, known))
}
