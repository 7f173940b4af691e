//! Giving a `for_each` keys that are known, while its values stay unknown.

use super::editor::{Change, stands_alone};
use super::fix::{Fix, for_all_parts};
use super::{Advisor, RemedyKind, Taker};
use crate::explain::Problem;
use crate::explain::ProblemKind;
use crate::explain::instance::enter_modules;
use crate::source::expr::{Access, Expr, Kind};
use crate::source::{Block, BlockKind, Module};
use crate::walk::{Aspect, Breadth, Hop, Need};

/// A new expression for the one that makes the keys.
pub struct Rewrite {
    pub text: String,
    /// What `each.key` was, in terms of `each.value`, if that can be said.
    pub old_key: Option<String>,
    pub is_by_position: bool,
    /// What else has to change for the new keys to be known.
    pub also: Option<Fix>,
}

impl<'a> Advisor<'a> {
    pub(super) fn other_keys(&mut self, case: &Problem<'a>) -> Vec<Fix> {
        let Some((block, _)) = case.subject.as_ref().filter(|_| case.kind == ProblemKind::ForEach)
        else {
            return Vec::new();
        };
        let mut routes = case.findings.iter().flat_map(|finding| &finding.routes);
        let Some(maker) = routes.find_map(|end| key_maker(end)) else { return Vec::new() };
        if block.kind == BlockKind::Import || !self.editor.can_edit(maker.expr) {
            return Vec::new();
        }
        let mut others = case.findings.clone();
        others.iter_mut().for_each(|it| {
            it.routes.retain(|end| key_maker(end).is_none_or(|it| it.expr.id != maker.expr.id))
        });
        others.retain(|finding| !finding.routes.is_empty());
        let for_others = (!others.is_empty()).then(|| self.for_each_of(&others, Taker::Gate));
        let has_instances = self.has_instances(block);
        let known =
            self.rewrite(maker).and_then(|it| self.known_keys(it, maker, block, has_instances));
        let stable = self.stable_keys(maker, block, has_instances);
        let with_others = |fix| {
            for_all_parts(&[vec![fix]].into_iter().chain(for_others.clone()).collect::<Vec<_>>())
                .into_iter()
                .next()
        };
        [known, stable].into_iter().flatten().filter_map(with_others).collect()
    }

    fn known_keys(
        &self,
        rewrite: Rewrite,
        maker: &Hop<'a>,
        block: &Block,
        has_instances: bool,
    ) -> Option<Fix> {
        let changes = self.put_in_place(&rewrite.text, rewrite.old_key.as_deref(), maker, block)?;
        let summary = match rewrite.is_by_position {
            true => {
                "take the keys from the order of the elements, so that only the values wait for apply"
            }
            false => "take keys that are known, so that only the values wait for apply",
        };
        let mut fix = Fix::new(RemedyKind::KnownKeys, summary, changes);
        fix = fix
            .asserting("no two elements are equal, and nothing else reads these instances' keys");
        if rewrite.is_by_position {
            fix = fix.asserting("the elements keep their order");
        }
        if has_instances {
            fix = fix.asserting("the instances that exist may be replaced, or get `moved` blocks");
        }
        let is_picked = is_picked_by_key(block, maker.route()[0].scope.module());
        if is_picked {
            fix = fix
                .asserting(format!("you will also change the key in each `{}[...]`", block.name()));
        }
        rewrite.also.iter().try_fold(fix.ready_if(!has_instances && !is_picked), Fix::and)
    }

    /// Puts a map where the keys were made, and mends each `each.key` of the block.
    pub(super) fn put_in_place(
        &self,
        map: &str,
        old_key: Option<&str>,
        maker: &Hop<'a>,
        block: &Block,
    ) -> Option<Vec<Change>> {
        let route = maker.route();
        let (gate, is_set) = (route[0], maker.expr.as_call("toset").is_some());
        let is_in_gate = gate.expr.span.contains(maker.expr.span);
        let is_same_module = gate.scope.top() == maker.scope.top();
        let is_plain_chain = route.iter().all(|hop| !matches!(hop.expr.kind, Kind::Conditional(_)));
        let is_each_key = |expr: &&Expr| expr.reference() == ["each", "key"];
        // Another module may make names from the keys that it is given.
        if !is_same_module && gate.scope.module().expressions().any(|it| is_each_key(&it)) {
            return None;
        }
        let mut changes = Vec::new();
        // A local may have other readers, so it stays as it is if the gate can do without it.
        if is_same_module
            && is_plain_chain
            && stands_alone(maker.expr, &maker.scope)
            && self.editor.can_edit(gate.expr)
        {
            changes.push(self.editor.replace(gate.expr.span, map));
        } else if is_in_gate || !is_set && !is_same_module {
            changes.push(self.editor.replace(maker.expr.span, map));
            for other in
                route.windows(2).filter_map(|pair| other_branch(pair[0].expr, pair[1].expr))
            {
                let list = other.as_call("toset").and_then(<[_]>::first).unwrap_or(other);
                match &list.kind {
                    Kind::Tuple(items) if items.is_empty() => {
                        changes.push(self.editor.replace(other.span, "{}"))
                    }
                    _ if is_set => return None,
                    _ => {}
                }
            }
        } else {
            return None;
        }
        let inside = block.arguments.iter().flat_map(|argument| argument.value.descendants());
        for key in inside.filter(is_each_key) {
            changes.push(
                self.editor.replace(key.span, old_key.filter(|_| self.editor.can_edit(key))?),
            );
        }
        Some(changes)
    }

    /// Nothing if the collection's own keys or indices are unknown, and `cidrsubnet` does not help.
    pub(super) fn has_known_keys(
        &mut self,
        collection: &'a Expr,
        maker: &Hop<'a>,
    ) -> Option<Option<Fix>> {
        let start = Hop::start(collection, maker.scope.clone(), Need::of(Aspect::Keys));
        let findings = self.tracer.trace(&[start], Breadth::Precise);
        let routes = findings.iter().flat_map(|finding| &finding.routes);
        let parts: Vec<_> = routes.map(|end| Vec::from_iter(self.each_subnet(end))).collect();
        if parts.is_empty() { Some(None) } else { for_all_parts(&parts).pop().map(Some) }
    }

    /// Whether the state has any, through any call of the block's module.
    fn has_instances(&self, block: &Block) -> bool {
        let (context, name) = (self.tracer.context, block.name());
        let stored = context.plan.iter().flat_map(|plan| &plan.stored);
        let mut instances = stored.map(|it| &it.address).filter(|it| it.key().is_some());
        instances.any(|instance| {
            if instance.name() != name {
                return false;
            }
            let words = crate::address::syntax::words(&instance.to_string()).unwrap_or_default();
            let calls = words.len().saturating_sub(name.split('.').count());
            let (scope, rest) = enter_modules(context.root(), &words[..calls]);
            rest.is_empty() && scope.module().block(&name).is_some_and(|it| it.span == block.span)
        })
    }
}

/// Whether an expression picks an instance of the block by a key that it computes.
fn is_picked_by_key(block: &Block, module: &Module) -> bool {
    let name = block.name();
    module.expressions().any(|expr| match &expr.kind {
        Kind::Traversal(_, accesses) if expr.reference().join(".") == name => {
            matches!(accesses.get(name.matches('.').count()), Some(Access::Index(_)))
        }
        _ => false,
    })
}

/// The `toset`, or the map with computed keys, whose result reaches the `for_each` unchanged.
fn key_maker<'h, 'a>(end: &'h Hop<'a>) -> Option<&'h Hop<'a>> {
    let route = end.route();
    let passes_on = |hop: &Hop| {
        matches!(hop.expr.kind, Kind::Traversal(..) | Kind::Name(_) | Kind::Conditional(_))
    };
    let position = route.iter().position(|hop| !passes_on(hop))?;
    let (hop, next) = (route[position], route.get(position + 1)?.expr.id);
    let makes_keys = match &hop.expr.kind {
        Kind::Call(call) => call.name == "toset",
        Kind::Loop(it) => it.key.as_ref().is_some_and(|key| key.id == next),
        Kind::Object(entries) => entries.iter().any(|entry| entry.key.id == next),
        _ => false,
    };
    (makes_keys && hop.need.is(&Aspect::Keys)).then_some(hop)
}

fn other_branch<'a>(conditional: &'a Expr, taken: &Expr) -> Option<&'a Expr> {
    let Kind::Conditional(it) = &conditional.kind else { return None };
    Some(if it.then.id == taken.id { &it.otherwise } else { &it.then })
}
