//! The rule of each kind of expression.

use std::collections::HashSet;
use std::rc::Rc;

use super::context::Context;
use super::hop::{Breadth, End, Hop};
use super::need::{Aspect, Need, Step};
use super::scope::Scope;
use super::shape::Shape;
use super::value_type::ValueType;
use super::written::Written;
use crate::source::expr::{Access, Entry, Expr, Key, Kind};

/// The characters in which the known start of a string can end. After any other, an unknown could
/// start with an accent that changes it.
const SAFE_ENDS_OF_A_PREFIX: &str = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";

/// Collects what one hop leads to.
pub struct Rules<'a> {
    pub context: Context<'a>,
    pub breadth: Breadth,
    pub hop: Rc<Hop<'a>>,
    pub ends: Vec<End>,
    pub hops: Vec<Hop<'a>>,
    /// Starts of other walks. The hops are exact only if each of these surely leads to an unknown.
    pub provisos: Vec<Hop<'a>>,
}

impl<'a> Rules<'a> {
    pub fn apply(context: Context<'a>, breadth: Breadth, hop: &Rc<Hop<'a>>) -> Self {
        let mut rules = Self {
            context,
            breadth,
            hop: Rc::clone(hop),
            ends: vec![],
            hops: vec![],
            provisos: vec![],
        };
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
        if need.is_met_unless_list() {
            rules.doubt_unless_list();
        }
        rules
    }

    /// Makes hops inexact where `flatten` may not need them. It passes over an unknown whose type
    /// is no list, so a condition or a key that makes the part unknown surely counts only if the
    /// part is a list.
    fn doubt_unless_list(&mut self) {
        let is_settled = |hop: &Hop| hop.need.path.contains(&Step::Flattened);
        if self.hops.iter().all(is_settled) {
            return;
        }
        let Hop { expr, scope, need, .. } = &*self.hop;
        let keys = need.keys();
        let is_list = keys.len() + 1 == need.path.len()
            && self.context.shape(expr, scope, &keys).of.is_some_and(ValueType::is_sequence);
        for hop in &mut self.hops {
            hop.is_exact &= is_list || is_settled(hop);
        }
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

    /// Needs these values inexactly, for parts that can be unknown while the whole is known.
    pub fn may_need_values(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        for expr in exprs {
            self.need(expr, Need::VALUE).exact_if(false);
        }
    }

    /// Makes every hop so far inexact.
    pub fn doubt_all(&mut self) {
        self.hops.iter_mut().for_each(|hop| hop.is_exact = false);
    }

    pub fn shape(&self, expr: &'a Expr) -> Shape {
        self.context.shape(expr, &self.hop.scope, &[])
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
        // Of two entries with one key, the later counts.
        let mut later_keys = HashSet::new();
        let keys = entries.iter().rev().map(|entry| (entry, self.written_key(&entry.key)));
        let kept = keys.filter(|(_, key)| key.clone().is_none_or(|key| later_keys.insert(key)));
        for (entry, key) in Vec::from_iter(kept).into_iter().rev() {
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

    /// The rule of nested blocks. The provider may hold them as a list, a set or a single object,
    /// so no index is trusted.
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
                        // The type of the elements may give their size.
                        self.need(index, Need::VALUE).exact_if(!need.is_about_size());
                        is_certain = false;
                    }
                    path.push(key.map_or(Step::Any, Step::Key));
                }
                Access::Splat => {
                    // The CLI may know that the list is not null.
                    is_certain &= !rest.is(&Aspect::Null);
                    let (index, inner) = rest.of_element().unwrap_or((None, Need::of(Aspect::Way)));
                    path.push(Step::Splat(index));
                    rest = inner;
                }
            }
        }
        path.extend(rest.path);
        self.need(base, Need { path, aspect: rest.aspect }).exact_if(is_certain);
    }
}

/// Whether a key surely is the wanted one. Nothing if it surely is not.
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
