//! Why a data source is read at apply: an unknown argument, or a change that it waits for.

use std::collections::HashSet;
use std::rc::Rc;

use super::cause::Link;
use super::finding::{self, Behind, Finding, Necessity};
use super::instance::Instance;
use super::item::Item;
use super::tracer::{Tracer, reason};
use crate::plan::{Action, Change};
use crate::source::expr::Expr;
use crate::source::{Block, BlockKind};
use crate::walk::{Arrival, Breadth, End, Hop, Need, Scope, Walk};

impl<'a> Tracer<'a> {
    pub fn behind_read(&mut self, instance: &Instance<'a>) -> Behind<'a> {
        let (mut arguments, mut findings) = (Vec::new(), Vec::new());
        for setting in instance.settings() {
            if instance.change.whole().child(&setting.name).has_unknown() {
                let behind = self.behind_argument(
                    instance,
                    std::slice::from_ref(&setting.name),
                    Need::VALUE,
                );
                arguments.extend((!behind.findings.is_empty()).then(|| setting.name.to_string()));
                findings.extend(behind.findings.iter().cloned());
            }
        }
        if findings.is_empty() && instance.change.has_reason("read_because_config_unknown") {
            let start = |it: &'a Expr| Hop::start(it, instance.scope.clone(), Need::VALUE);
            findings =
                self.trace_unknown(&Vec::from_iter(instance.settings().map(|it| start(&it.value))));
        }
        let mut waits = self.waited_for_by_reference(instance);
        waits.retain(|wait| findings.iter().all(|it| it.address != wait.address));
        findings.extend(waits);
        // A `depends_on` passes no value, so even a real change behind it need not change the result.
        let is_real =
            findings.iter().any(|it| it.is_exact && it.behind.necessity == Necessity::Real);
        let by_depends_on = self.waited_for_by_depends_on(instance);
        arguments.extend((!by_depends_on.is_empty()).then(|| "depends_on".to_owned()));
        findings.extend(by_depends_on);
        if findings.is_empty() {
            findings = self.waited_for_by_condition(instance);
        }
        let necessity = if is_real { Necessity::Real } else { Necessity::Needless };
        Behind { id: None, arguments, findings: finding::merged(findings), necessity }
    }

    /// The changes of the resource that a reference names.
    pub fn pending_changes(&mut self, start: Hop<'a>, link: &Link) -> Vec<Finding<'a>> {
        let (Some(plan), [kind, name, ..]) = (self.context.plan, &start.expr.reference()[..])
        else {
            return Vec::new();
        };
        // A read waits for every instance, whichever it names.
        let index = start.expr.children().get(2).copied().filter(|_| *link == Link::Trigger);
        let name = format!("{kind}.{name}");
        let is_repeated =
            start.scope.module().block(&name).is_some_and(|it| it.repetition().is_some());
        let key = index
            .filter(|_| is_repeated)
            .and_then(|it| self.context.written(it, &start.scope)?.as_key());
        let changes = plan.changes_of(&start.scope.select(&name, key));
        self.waits(changes.into_iter().map(|(_, change)| change), link, &Rc::new(start))
    }

    fn waited_for_by_reference(&mut self, instance: &Instance<'a>) -> Vec<Finding<'a>> {
        let repetition = instance.block.and_then(Block::repetition);
        let inside = instance.settings().chain(repetition).flat_map(|it| it.value.descendants());
        let starts = inside.map(|expr| Hop::start(expr, instance.scope.clone(), Need::VALUE));
        starts.flat_map(|start| self.pending_changes(start, &Link::Reference)).collect()
    }

    /// The changes that the block's `depends_on` names, or that of a module call around it.
    fn waited_for_by_depends_on(&mut self, instance: &Instance<'a>) -> Vec<Finding<'a>> {
        let own = instance.block.map(|block| (block, instance.scope.clone()));
        let mut findings = Vec::new();
        for (block, scope) in std::iter::successors(own, |(_, scope)| scope.caller()) {
            for target in block.value("depends_on").map_or(&[][..], Expr::items) {
                let start = Hop::start(target, scope.clone(), Need::VALUE);
                findings.extend(match target.reference()[..] {
                    ["module", name, ..] => self.pending_in_module(name, start),
                    _ => self.pending_changes(start, &Link::DependsOn),
                });
            }
        }
        findings
    }

    /// The changes that a `depends_on` on a module waits for: all in it, and all that it waits for.
    fn pending_in_module(&mut self, name: &str, start: Hop<'a>) -> Vec<Finding<'a>> {
        let (Some(plan), name) = (self.context.plan, format!("module.{name}")) else {
            return Vec::new();
        };
        let start = Rc::new(start);
        let inside = plan.changes_in_module(&start.scope.select(&name, None));
        let mut findings = self.waits(inside.into_iter(), &Link::DependsOn, &start);
        if let Some(call) = start.scope.module().block(&name) {
            findings.extend(self.pending_upstream(
                call,
                &start.scope,
                &Link::DependsOn,
                Some(&start),
            ));
        }
        findings
    }

    /// The changes upstream of a read, all of which it waits for if it has a condition.
    fn waited_for_by_condition(&mut self, instance: &Instance<'a>) -> Vec<Finding<'a>> {
        let Some(block) = instance.block else { return Vec::new() };
        self.pending_upstream(block, &instance.scope, &Link::Reference, None)
    }

    fn pending_upstream(
        &mut self,
        block: &'a Block,
        scope: &Scope<'a>,
        link: &Link,
        from: Option<&Rc<Hop<'a>>>,
    ) -> Vec<Finding<'a>> {
        let add_arguments =
            |walk: &mut Walk<'a>, block: &'a Block, scope: &Scope<'a>, from: Option<&Rc<_>>| {
                for argument in &block.arguments {
                    let start =
                        Hop::start(&argument.value, scope.in_block(block, None), Need::VALUE);
                    walk.add(Hop { from: from.cloned(), ..start });
                }
            };
        let mut walk = Walk::new(self.context, Breadth::Wide);
        add_arguments(&mut walk, block, scope, from);
        let (mut findings, mut seen) = (Vec::new(), HashSet::new());
        while let Some(Arrival { end, hop }) = walk.next() {
            if let (End::Resource(name, _), Some(plan)) = (end, self.context.plan)
                && let Some(block) = hop.scope.module().block(&name)
                && seen.insert(hop.scope.address(&name))
            {
                let changes = plan.changes_of(&hop.scope.select(&name, None));
                let found = self.waits(changes.into_iter().map(|(_, change)| change), link, &hop);
                if found.is_empty() || block.kind != BlockKind::Resource {
                    add_arguments(&mut walk, block, &hop.scope, Some(&hop));
                }
                findings.extend(found);
            }
        }
        findings
    }

    fn waits(
        &mut self,
        changes: impl Iterator<Item = &'a Change>,
        link: &Link,
        hop: &Rc<Hop<'a>>,
    ) -> Vec<Finding<'a>> {
        let pending = changes.filter(|it| !matches!(it.action(), Action::Nothing | Action::Read));
        let wait = |change: &'a Change| {
            let instance = Instance::of(change, self.context);
            Finding {
                address: Item::Object(change.address.clone()),
                attribute: None,
                reason: reason(&instance),
                link: link.clone(),
                is_exact: true,
                routes: vec![Rc::clone(hop)],
                behind: self.behind_change(&instance),
                instance: Some(instance),
            }
        };
        pending.map(wait).collect()
    }
}
