//! The rule of each kind of expression.

use std::rc::Rc;

use super::{Aspect, Breadth, Context, End, Hop, Need, Scope, Step, Written};
use crate::source::expr::{Access, Conditional, Entry, Expr, Key, Kind};

/// After any other character, an unknown could start with an accent that changes it.
const SAFE_ENDS_OF_A_PREFIX: &str = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";

/// Collects what one hop leads to.
pub struct Rules<'a> {
    pub context: Context<'a>,
    pub breadth: Breadth,
    pub hop: Rc<Hop<'a>>,
    pub ends: Vec<End>,
    hops: Vec<Hop<'a>>,
}

impl<'a> Hop<'a> {
    pub(super) fn within(&mut self, scope: &Scope<'a>) -> &mut Self {
        self.scope = scope.clone();
        self
    }

    pub(super) fn exact_if(&mut self, is_certain: bool) -> &mut Self {
        self.is_exact &= is_certain;
        self
    }
}

impl<'a> Rules<'a> {
    pub fn apply(
        context: Context<'a>,
        breadth: Breadth,
        hop: &Rc<Hop<'a>>,
    ) -> (Vec<Hop<'a>>, Vec<End>) {
        let mut rules = Self { context, breadth, hop: Rc::clone(hop), ends: vec![], hops: vec![] };
        let need = &hop.need;
        match &hop.expr.kind {
            Kind::Null | Kind::Bool(_) | Kind::Number(_) | Kind::Text(_) => {}
            Kind::Template(parts) => rules.template(parts, need),
            Kind::Tuple(items) => rules.tuple(items, need),
            Kind::Object(entries) => rules.object(entries, need),
            Kind::Blocks(blocks) => rules.blocks(blocks, need),
            Kind::Name(name) => rules.reference(name, need),
            Kind::Traversal(base, accesses) => rules.traversal(base, accesses, need),
            Kind::Loop(it) => rules.looping(it, need),
            Kind::Conditional(it) => rules.conditional(it, need),
            Kind::Call(call) => rules.call(call, need),
            Kind::Not(_) | Kind::Negative(_) | Kind::Binary(..) if need.is_met_by_any_scalar() => {}
            Kind::Not(operand) | Kind::Negative(operand) => rules.need_values([&**operand]),
            Kind::Binary(left, operator, right) => rules.binary(left, *operator, right),
        }
        (rules.hops, rules.ends)
    }

    pub fn need(&mut self, expr: &'a Expr, need: Need) -> &mut Hop<'a> {
        let (scope, is_exact) = (self.hop.scope.clone(), self.hop.is_exact);
        let position = self.hops.len();
        self.hops.push(Hop { expr, scope, need, is_exact, from: Some(Rc::clone(&self.hop)) });
        &mut self.hops[position]
    }

    pub fn need_values(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        for expr in exprs {
            self.need(expr, Need::VALUE);
        }
    }

    pub fn written(&self, expr: &'a Expr) -> Option<Written> {
        self.written_in(expr, &self.hop.scope)
    }

    pub fn written_in(&self, expr: &'a Expr, scope: &Scope<'a>) -> Option<Written> {
        let is_literal = matches!(expr.kind, Kind::Text(_) | Kind::Number(_));
        let is_trusted = is_literal || self.breadth == Breadth::Precise;
        is_trusted.then(|| self.context.written(expr, scope))?
    }

    pub fn written_key(&self, expr: &'a Expr) -> Option<Key> {
        self.written(expr)?.as_key()
    }

    fn template(&mut self, parts: &'a [Expr], need: &Need) {
        let start: Vec<_> = parts.iter().map_while(|part| self.written_key(part)).collect();
        if need.is_met_by_any_scalar() || need.is_met_by_prefix(safe_prefix(&start.concat())) {
            return;
        }
        // For a test of the start, the first unknown may be enough once it is known.
        let tests_start =
            matches!(need.own(), Some(Aspect::Empty | Aspect::Equals(_) | Aspect::StartsWith(_)));
        for (position, part) in parts.iter().enumerate().skip(start.len()) {
            let text = self.written_key(part).unwrap_or_default();
            if need.is_met_by_part(safe_prefix(&text)) {
                break;
            }
            self.need(part, Need::VALUE).exact_if(position == start.len() || !tests_start);
        }
    }

    fn tuple(&mut self, items: &'a [Expr], need: &Need) {
        match need.of_element() {
            Some((Some(index), inner)) => {
                if let Some(item) = index.parse().ok().and_then(|index: usize| items.get(index)) {
                    self.need(item, inner);
                }
            }
            Some((None, inner)) => items.iter().for_each(|item| _ = self.need(item, inner.clone())),
            None => {}
        }
    }

    fn object(&mut self, entries: &'a [Entry], need: &Need) {
        let of_entry = need.of_entry();
        for entry in entries {
            let key = self.written_key(&entry.key);
            if key.is_none() {
                self.need(&entry.key, Need::VALUE);
            }
            if let Some((wanted, inner)) = &of_entry
                && let Some(is_certain) = selects(wanted.as_ref(), key.as_ref())
            {
                self.need(&entry.value, inner.clone()).exact_if(is_certain);
            }
        }
    }

    /// The provider may hold them as a list, a set or a single object, so no index is trusted.
    fn blocks(&mut self, blocks: &'a [Expr], need: &Need) {
        let of_block = match need.of_element() {
            Some((Some(key), _)) if key.parse::<usize>().is_err() => need.clone(),
            Some((_, inner)) => inner,
            None => Need::of(Aspect::Way),
        };
        for block in blocks {
            match block.kind {
                Kind::Loop(_) => self.need(block, of_block.clone().under(Step::Any)),
                _ => self.need(block, of_block.clone()),
            };
        }
    }

    fn traversal(&mut self, base: &'a Expr, accesses: &'a [Access], need: &Need) {
        let (mut path, mut rest, mut is_certain) = (Vec::new(), need.clone(), true);
        for access in accesses {
            match access {
                Access::Index(index) => {
                    let key = self.written_key(index);
                    if key.is_none() {
                        self.need(index, Need::VALUE);
                        is_certain = false;
                    }
                    path.push(key.map_or(Step::Any, Step::Key));
                }
                Access::Splat => {
                    let (index, inner) = rest.of_element().unwrap_or((None, Need::of(Aspect::Way)));
                    path.push(Step::Splat(index));
                    rest = inner;
                }
            }
        }
        path.extend(rest.path);
        self.need(base, Need { path, aspect: rest.aspect }).exact_if(is_certain);
    }

    fn conditional(&mut self, it: &'a Conditional, need: &Need) {
        match self.written(&it.condition).and_then(|condition| condition.as_bool()) {
            Some(true) => _ = self.need(&it.then, need.clone()),
            Some(false) => _ = self.need(&it.otherwise, need.clone()),
            None => {
                self.need(&it.condition, Need::VALUE);
                self.need(&it.then, need.clone()).exact_if(false);
                self.need(&it.otherwise, need.clone()).exact_if(false);
            }
        }
    }
}

/// Nothing if this is not the wanted key, and otherwise whether it surely is.
pub fn selects(wanted: Option<&Key>, key: Option<&Key>) -> Option<bool> {
    match (wanted, key) {
        (None, _) => Some(true),
        (Some(wanted), Some(key)) => (wanted == key).then_some(true),
        (Some(_), None) => Some(false),
    }
}

/// What the CLI still knows of a string's start when an unknown follows.
pub fn safe_prefix(start: &str) -> &str {
    start.strip_suffix(|last| !SAFE_ENDS_OF_A_PREFIX.contains(last)).unwrap_or(start)
}
