//! Remedies for `timestamp()`, `uuid()` and `bcrypt()`, which are unknown in every plan.

use super::editor::{Change, free_name, stands_alone};
use super::fix::{Fix, for_all_parts};
use super::{Advisor, RemedyKind, Taker};
use crate::address::syntax::access;
use crate::explain::finding::Finding;
use crate::source::BlockKind;
use crate::source::expr::Kind;
use crate::walk::Hop;

impl<'a> Advisor<'a> {
    pub(super) fn for_impure_call(&self, finding: &Finding<'a>, taker: Taker) -> Vec<Fix> {
        let for_route = |call: &Hop<'a>| {
            let planned = self.plantimestamp(call);
            let ignored = self
                .ignore_changes(call, finding.routes.len() == 1)
                .filter(|_| taker == Taker::Existing);
            let kept = || self.keep_first_result(call, taker);
            // A time that is known at plan still replaces the object whenever it has moved on.
            let fixes = match taker == Taker::Existing && !is_only_a_date(call) {
                true => [ignored.or_else(kept), planned],
                false if planned.is_some() => [planned, ignored],
                false => [ignored.or_else(kept), None],
            };
            fixes.into_iter().flatten().collect()
        };
        for_all_parts(&finding.routes.iter().map(|call| for_route(call)).collect::<Vec<_>>())
    }

    fn plantimestamp(&self, call: &Hop) -> Option<Fix> {
        call.expr
            .as_call("timestamp")
            .filter(|_| self.cli.has_plantimestamp() && self.editor.can_edit(call.expr))?;
        let change = self.editor.replace(call.expr.span, "plantimestamp()");
        let fix = Fix::new(
            RemedyKind::Plantimestamp,
            "use the time of the plan, which is known",
            vec![change],
        );
        Some(fix.asserting("what is made from it should change whenever it gives another result"))
    }

    /// For the argument at which the way to the call starts, or for just its entry with the call.
    fn ignore_changes(&self, call: &Hop, is_only_call: bool) -> Option<Fix> {
        let route = call.route();
        let start = route[0];
        let block = start.scope.block().filter(|block| block.kind == BlockKind::Resource)?;
        let file = self.editor.0.of(block.span);
        let argument = block
            .settings()
            .find(|it| it.value.id == start.expr.id)
            .filter(|_| file.is_users && !file.is_json())?;
        let keys = route.windows(2).map_while(|pair| {
            let Kind::Object(entries) = &pair[0].expr.kind else { return None };
            let entry = entries.iter().find(|it| is_only_call && it.value.id == pair[1].expr.id)?;
            matches!(entry.key.kind, Kind::Text(_)).then_some(access(entry.key.as_word()?))
        });
        let name = format!("{}{}", argument.name, keys.collect::<String>());
        let lifecycle = block.value("lifecycle");
        let change = match lifecycle.and_then(|it| it.field("ignore_changes")) {
            Some(list) => {
                let items =
                    list.items().iter().map(|it| self.editor.text(it.span)).chain([name.clone()]);
                Change::Replace(list.span, format!("[{}]", items.collect::<Vec<_>>().join(", ")))
            }
            None => match lifecycle {
                Some(it) => {
                    self.editor.add_to_block(it.span, &format!("ignore_changes = [{name}]"))?
                }
                None => self.editor.add_to_block(
                    block.span,
                    &format!("lifecycle {{\n  ignore_changes = [{name}]\n}}"),
                )?,
            },
        };
        let fix = Fix::new(
            RemedyKind::IgnoreChanges,
            "keep the value that the object was made with",
            vec![change],
        );
        Some(fix.asserting(format!("no later change of `{name}` has to reach the object")))
    }

    fn keep_first_result(&self, call: &Hop, taker: Taker) -> Option<Fix> {
        let Hop { expr, scope, .. } = call;
        let Kind::Call(function) = &expr.kind else { return None };
        if !self.editor.can_edit(expr) || !stands_alone(expr, scope) {
            return None;
        }
        let line = self.editor.0.place(expr.span).line.to_string();
        let name = free_name(&[&function.name, &line], "terraform_data", scope);
        let input = self.editor.text(expr.span);
        let block = format!(
            "resource \"terraform_data\" \"{name}\" {{\n  input = {input}\n  lifecycle {{\n    ignore_changes = [input]\n  }}\n}}"
        );
        let changes = vec![
            self.editor.replace(expr.span, &format!("terraform_data.{name}.output")),
            self.editor.add_block(expr.span, block),
        ];
        let mut fix = Fix::new(
            RemedyKind::IgnoreChanges,
            "call it once, and keep the result in state",
            changes,
        );
        fix.targets.extend(
            (taker == Taker::Gate)
                .then(|| scope.address(&format!("terraform_data.{name}")).to_string()),
        );
        Some(fix.asserting("one more new value is acceptable, and that one should stay"))
    }
}

/// Whether the time is cut down to a day, a month or a year on its way.
fn is_only_a_date(call: &Hop) -> bool {
    call.route().iter().filter_map(|hop| hop.expr.as_call("formatdate")?.first()?.as_word()).any(
        |format| {
            // What is between single quotes is no part of the pattern.
            format.split('\'').step_by(2).all(|pattern| !pattern.contains(['h', 'H', 'm', 's']))
        },
    )
}
