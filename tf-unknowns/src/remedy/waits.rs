//! Letting a data source be read at plan, by taking away what it waits for.

use std::collections::BTreeMap;

use super::editor::{free_name, stands_alone};
use super::fix::{Fix, for_all_parts};
use super::{Advisor, RemedyKind, Taker};
use crate::explain::Reason;
use crate::explain::finding::Finding;
use crate::source::expr::Expr;
use crate::source::{Block, BlockKind};
use crate::walk::Hop;

/// The items of one `depends_on` that wait for a change.
struct Waiting<'a> {
    block: &'a Block,
    items: Vec<&'a Expr>,
    /// Whether one of them makes an object, which the data source may be there to find.
    makes_object: bool,
}

impl<'a> Advisor<'a> {
    pub(super) fn for_read(&mut self, read: &Finding<'a>) -> Vec<Fix> {
        let (mut parts, mut lists) = (Vec::new(), BTreeMap::new());
        for finding in &read.behind.findings {
            if finding.attribute.is_some() || finding.reason == Reason::NeverKnown {
                parts.push(self.fixes(finding, Taker::Read));
                continue;
            }
            let makes_object = finding.reason != Reason::Updated;
            for end in &finding.routes {
                let start = end.route()[0];
                let list =
                    start.scope.block().and_then(|block| Some((block, block.value("depends_on")?)));
                let Some((block, list)) =
                    list.filter(|(_, list)| list.span.contains(start.expr.span))
                else {
                    parts.push(Vec::from_iter(self.local_in_between(end, makes_object)));
                    continue;
                };
                let waiting = lists.entry(list.span).or_insert(Waiting {
                    block,
                    items: Vec::new(),
                    makes_object,
                });
                waiting.items.push(start.expr);
                waiting.makes_object |= makes_object;
            }
        }
        let has_arguments = read.instance.as_ref().is_none_or(|it| it.settings().next().is_some());
        parts.extend(
            lists.values().map(|it| Vec::from_iter(self.without_depends_on(it, has_arguments))),
        );
        for_all_parts(&parts)
    }

    fn without_depends_on(&self, waiting: &Waiting, read_has_arguments: bool) -> Option<Fix> {
        let Waiting { block, items, makes_object } = waiting;
        let argument =
            block.argument("depends_on").filter(|it| self.editor.0.of(it.span).is_users)?;
        let change =
            self.editor.keep_items(argument, |item| items.iter().all(|it| it.id != item.id));
        let mut names: Vec<_> = items.iter().map(|item| self.editor.text(item.span)).collect();
        names.sort_unstable();
        names.dedup();
        let names = names.join(" and ");
        let is_referred_to = |item: &&Expr| {
            let mut inside = block.settings().flat_map(|it| it.value.descendants());
            inside.any(|it| it.reference().starts_with(&item.reference()))
        };
        let summary = match items.iter().all(is_referred_to) {
            true => format!(
                "drop the `depends_on`: the reference to {names} keeps the order for all that uses it"
            ),
            false => format!(
                "drop the `depends_on`, and give whatever has to come after {names} a reference to it"
            ),
        };
        let may_look_for_it =
            block.kind == BlockKind::Data || read_has_arguments && items.iter().any(is_referred_to);
        let fix = Fix::new(RemedyKind::Reference, summary, vec![change]);
        let fix = fix.asserting(format!(
            "the data source reads the same before and after the change of {names}"
        ));
        Some(fix.ready_if(!(*makes_object && may_look_for_it)))
    }

    /// Only a direct reference counts as a `depends_on`.
    fn local_in_between(&self, reference: &Hop, makes_object: bool) -> Option<Fix> {
        let Hop { expr, scope, from, .. } = reference;
        if from.is_some() || !self.editor.can_edit(expr) || !stands_alone(expr, scope) {
            return None;
        }
        let (name, text) =
            (free_name(&expr.reference()[1..], "local", scope), self.editor.text(expr.span));
        let changes = vec![
            self.editor.replace(expr.span, &format!("local.{name}")),
            self.editor.add_block(expr.span, format!("locals {{\n  {name} = {text}\n}}")),
        ];
        let fix = Fix::new(
            RemedyKind::Reference,
            "refer to it through a local, for which a read does not wait",
            changes,
        );
        let resource = expr.reference()[..2].join(".");
        Some(
            fix.asserting(format!(
                "the data source reads the same before and after the change of {resource}"
            ))
            .ready_if(!makes_object),
        )
    }
}
