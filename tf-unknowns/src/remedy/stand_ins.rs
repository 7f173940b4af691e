//! Planning with something else in the unknown's place: `stable_keys`, `last_known` and `known_or`.

use super::editor::free_name;
use super::fix::Fix;
use super::rekeying::list_in_set;
use super::{Advisor, RemedyKind};
use crate::address::syntax::{self, quoted};
use crate::explain::Problem;
use crate::explain::finding::at_any_depth;
use crate::explain::{ProblemKind, Reason};
use crate::source::expr::Kind;
use crate::source::{Block, BlockKind};
use crate::walk::Hop;

impl<'a> Advisor<'a> {
    pub(super) fn stable_keys(
        &mut self,
        maker: &Hop<'a>,
        block: &Block,
        has_instances: bool,
    ) -> Option<Fix> {
        let list = list_in_set(maker.expr).filter(|_| self.cli.has_provider_functions())?;
        let is_named_already = matches!(list.kind, Kind::Tuple(_)) && !has_instances;
        if is_named_already || self.has_known_keys(list, maker)?.is_some() {
            return None;
        }
        let name = free_name(&[block.labels.last()?, "keys"], "module", &maker.scope);
        let mut arguments = vec![("value", self.editor.text(list.span))];
        arguments.extend(has_instances.then(|| ("key_by_value", "true".to_owned())));
        let mut changes =
            self.put_in_place(&format!("module.{name}.result"), Some("each.value"), maker, block)?;
        changes.push(
            self.editor.add_block(maker.expr.span, module_call(&name, "stable_keys", &arguments)),
        );
        let summary =
            "let `stable_keys` give each element a key that it keeps; fill in where the module is";
        let fix = Fix::new(RemedyKind::StableKeys, summary, changes);
        Some(fix.asserting("nothing else reads these instances' keys").ready_if(false))
    }

    pub(super) fn stand_in(&self, case: &Problem<'a>, can_be_staged: bool) -> Option<Fix> {
        let is_replaced =
            at_any_depth(&case.findings).iter().any(|it| it.reason == Reason::Replaced);
        match case.kind {
            _ if !self.cli.has_provider_functions() || case.findings.is_empty() => None,
            ProblemKind::Provider => self.known_or(case),
            ProblemKind::Count | ProblemKind::ForEach if is_replaced || !can_be_staged => {
                self.last_known(case)
            }
            _ => None,
        }
    }

    fn known_or(&self, case: &Problem<'a>) -> Option<Fix> {
        let (mut changes, (block, scope)) = (Vec::new(), case.subject.as_ref()?);
        for end in case.findings.iter().flat_map(|finding| &finding.routes) {
            let is_value = |hop: &&Hop| {
                !matches!(hop.expr.kind, Kind::Blocks(_) | Kind::Object(_) | Kind::Loop(_))
            };
            let value = end
                .route()
                .into_iter()
                .find(is_value)
                .filter(|hop| self.editor.can_edit(hop.expr))?
                .expr;
            let new =
                format!("provider::value::known_or({}, FALLBACK)", self.editor.text(value.span));
            let change = self.editor.replace(value.span, &new);
            changes.extend((!changes.contains(&change)).then_some(change));
        }
        changes.extend(self.editor.require_provider(scope, block.span));
        let summary =
            "plan with a fallback of yours in place of the capitals, and apply with the real value";
        let fix = Fix::new(RemedyKind::KnownOr, summary, changes);
        Some(
            fix.asserting("the provider can plan, and refresh what it has, with the fallback")
                .ready_if(false),
        )
    }

    fn last_known(&self, case: &Problem<'a>) -> Option<Fix> {
        let (block, scope) =
            case.subject.as_ref().filter(|(block, _)| block.kind != BlockKind::Import)?;
        let gate = &block.repetition().filter(|it| self.editor.can_edit(&it.value))?.value;
        let position = syntax::words(&case.address.to_string())?.len() - 1;
        let stored = self.tracer.context.plan.iter().flat_map(|plan| &plan.stored);
        let prefix = format!("{}[", case.address);
        let stored = stored.map(|it| it.address.to_string()).filter(|it| it.starts_with(&prefix));
        let mut keys: Vec<_> =
            stored.filter_map(|it| syntax::words(&it)?.get(position)?.key.clone()).collect();
        keys.sort_unstable();
        keys.dedup();
        let initial = match case.kind {
            ProblemKind::Count => keys.len().to_string(),
            _ if keys.is_empty() || gate.as_call("toset").is_some() => {
                format!(
                    "toset([{}])",
                    keys.iter().map(|key| quoted(key)).collect::<Vec<_>>().join(", ")
                )
            }
            _ => "WHAT_EXISTS_NOW".to_owned(),
        };
        let name = free_name(&[block.labels.last()?, "instances"], "module", scope);
        let arguments = [("value", self.editor.text(gate.span)), ("initial", initial)];
        let changes = vec![
            self.editor.replace(gate.span, &format!("module.{name}.result")),
            self.editor.add_block(gate.span, module_call(&name, "last_known", &arguments)),
        ];
        let summary = "let `last_known` plan with the last apply's value, and apply twice; fill in where the module is";
        let fix = Fix::new(RemedyKind::LastKnown, summary, changes);
        Some(fix.asserting("the instances may be one apply behind").ready_if(false))
    }
}

fn module_call(name: &str, module: &str, arguments: &[(&str, String)]) -> String {
    let source = ("source", format!("\"git::REPOSITORY_URL//modules/{module}\""));
    let arguments: Vec<_> = [&source].into_iter().chain(arguments).collect();
    let width = arguments.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    let lines: String =
        arguments.iter().map(|(name, value)| format!("  {name:width$} = {value}\n")).collect();
    format!("module \"{name}\" {{\n{lines}}}")
}
