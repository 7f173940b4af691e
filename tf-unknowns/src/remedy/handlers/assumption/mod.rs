//! States what the user knows of an unknown, in a resource that makes every apply check it.
//!
//! ```text
//! key_id = aws_kms_key.main.arn
//! ```
//! becomes
//! ```text
//! key_id = value_checked.main_arn.value
//!
//! resource "value_checked" "main_arn" {
//!   value  = provider::value::assume_not_null(aws_kms_key.main.arn)
//!   source = aws_kms_key.main.arn
//! }
//! ```

mod statement;

use statement::Statement;

use crate::explain::finding::Finding;
use crate::remedy::edit::{Code, block_text, names};
use crate::remedy::evaluation::{cannot_fail, is_guarded, is_pure, twin_arguments};
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::remedy::unknown_value::UnknownValue;
use crate::remedy::workbench::Workbench;
use crate::walk::Hop;

pub fn propose(bench: &Workbench, finding: &Finding, value: &UnknownValue) -> Option<Proposal> {
    let (editor, Hop { expr, scope, .. }) = (bench.editor, value.hop);
    let can_move = is_pure(expr) && (!is_guarded(value.hop) || cannot_fail(expr, scope));
    if !bench.cli.has_provider_functions() || !can_move {
        return None;
    }
    let statements = statements(value);
    if statements == [Statement::Equal] && is_random(finding) {
        return None;
    }
    let mut arguments = twin_arguments(value.hop, editor)?;
    let instance = match arguments.first() {
        Some(("count", _)) => "[count.index]",
        Some(_) => "[each.key]",
        None => "",
    };
    let is_built_in = bench.cli.has_assume_functions();
    let assumed = (statements.iter())
        .fold(value.typed.clone(), |inner, it| it.around(&inner, value.shape, is_built_in));
    let raw = editor.code(expr);
    arguments.extend([("value", assumed.to_string()), ("source", raw.to_string())]);

    let words = expr.reference();
    let words = words.get(1..).filter(|it| !it.is_empty()).unwrap_or(&["assumed"]);
    let label = names::for_declaration("value_checked", words, scope.module());
    let block = block_text(&format!("resource \"value_checked\" \"{label}\""), &arguments);
    let changes = vec![
        editor.replace(expr, &Code::term(format!("value_checked.{label}{instance}.value"))),
        editor.add_block(expr.span, format!("value_checked.{label}"), block),
    ];
    let is_complete = statements.iter().all(Statement::is_complete);
    let summary = match is_complete {
        true => "state what you know with the `value` provider, so that apply checks it",
        false => "if you know it, state it in place of the capitals, so that apply checks it",
    };
    let claims: Vec<_> = statements.iter().map(Statement::words).collect();
    let proposal = Proposal::new(RemedyKind::Assumption, summary, changes)
        .requiring(editor.require_provider(scope.module()))
        .asserting(format!("{raw} will {}", claims.join(" and ")));
    Some(Proposal { is_complete, ..proposal })
}

/// The statements that decide every test of the unknown. One that gives the whole value makes all
/// others needless.
fn statements(value: &UnknownValue) -> Vec<Statement> {
    let mut all: Vec<_> =
        value.aspects.iter().map(|it| Statement::for_test(it, value.shape)).collect();
    all.sort();
    all.dedup();
    if all.contains(&Statement::Equal) { vec![Statement::Equal] } else { all }
}

/// Whether nobody could say beforehand what it will be.
fn is_random(finding: &Finding) -> bool {
    let resource_type = finding.instance.as_ref().map_or("", |it| &it.change.type_name);
    resource_type.starts_with("random_")
        || resource_type == "terraform_data" && finding.attribute.as_deref() == Some("id")
}
