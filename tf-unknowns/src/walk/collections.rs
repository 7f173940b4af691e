//! The rules of the functions that rearrange collections and look at no element.

use super::rules::Rules;
use super::{Aspect, Hop, Need, Step, Written};
use crate::source::expr::{Call, Expr, Key};

const LENGTH: Need = Need::of(Aspect::Length);

/// An argument. After `...` it stands for each of its elements.
#[derive(Clone, Copy)]
struct Operand<'a> {
    expr: &'a Expr,
    is_spread: bool,
}

impl<'a> Rules<'a> {
    /// False if it is no such function.
    pub fn collection_call(&mut self, call: &'a Call, need: &Need) -> bool {
        let operands = call.arguments.iter().enumerate().map(|(position, expr)| Operand {
            expr,
            is_spread: call.spreads_last && position + 1 == call.arguments.len(),
        });
        let operands: Vec<_> = operands.collect();
        let name = call.name.as_str();
        let may_be_null = ["element", "lookup", "one", "tolist", "tomap", "toset"].contains(&name);
        match (name, &operands[..]) {
            _ if need.is(&Aspect::Null) && !may_be_null => return false,
            ("merge", maps) => self.merge(maps, need),
            ("concat", lists) => self.concat(lists, need),
            ("coalescelist", lists) => self.first_with_elements(lists, need),
            ("setproduct", lists) => self.product(lists, need),
            _ if call.spreads_last => return false,
            _ => return self.plain_collection_call(name, &call.arguments, need),
        }
        true
    }

    fn plain_collection_call(&mut self, name: &str, arguments: &'a [Expr], need: &Need) -> bool {
        let of_any_element = |inner: Need| inner.under(Step::Any);
        match (name, arguments) {
            ("tolist" | "tomap" | "toset", [value]) if need.is(&Aspect::Null) => {
                self.need(value, Need::of(Aspect::Elements));
            }
            ("tomap", [map]) => _ = self.need(map, need.clone()),
            ("tolist", [list]) => self.rearranged(list, need, Some),
            ("toset", [list]) => self.set(list, need),
            ("keys", [map]) => _ = self.need(map, Need::of(Aspect::Keys)),
            ("values", [map]) => {
                let keys = self.written(map).and_then(|it| it.keys());
                self.rearranged(map, need, |at| keys?.get(at.parse::<usize>().ok()?).cloned());
            }
            ("reverse", [list]) => self.rearranged(list, need, |_| None),
            ("slice", [list, start, end]) => self.slice(list, [start, end], need),
            ("sort", [list]) if need.of_element().is_none() => _ = self.need(list, LENGTH),
            ("flatten", [lists]) => {
                self.need(lists, Need::of(Aspect::Way).under(Step::Flattened));
                if let Some((index, inner)) = need.of_element() {
                    let inner = match inner.path.first() {
                        Some(Step::Flattened) => inner,
                        _ => inner.under(Step::Flattened),
                    };
                    self.need(lists, inner).exact_if(index.is_none());
                }
            }
            ("chunklist", [list, size]) => {
                self.need(size, Need::VALUE);
                self.need(list, LENGTH);
                if let Some((_, inner)) = need.of_element().and_then(|(_, it)| it.of_element()) {
                    self.need(list, of_any_element(inner)).exact_if(need.is(&Aspect::Value));
                }
            }
            ("formatlist", [_, values @ ..]) if need.of_element().is_none() => {
                for value in values {
                    self.need(value, Need::of(Aspect::Way).under(Step::Flattened));
                }
            }
            ("zipmap", [keys, values]) => {
                self.need(keys, Need::VALUE);
                self.rearranged(values, &need.of_non_list(), |_| None);
            }
            ("one", [list]) => {
                self.need(list, LENGTH);
                self.need(list, of_any_element(need.clone()));
            }
            ("element", [list, index]) => {
                self.need(index, Need::VALUE);
                let index = self.wrapped_index(list, index);
                let is_certain = index.is_some();
                self.need(list, need.clone().under_key(index)).exact_if(is_certain);
            }
            ("lookup", [map, key, default @ ..]) => self.lookup(map, key, default.first(), need),
            _ => return false,
        }
        true
    }

    /// The result has the list's elements. `origin` tells where one of them was, if it can.
    fn rearranged(&mut self, list: &'a Expr, need: &Need, origin: impl FnOnce(Key) -> Option<Key>) {
        self.need(list, LENGTH);
        if let Some((wanted, inner)) = need.of_element() {
            let index = wanted.clone().and_then(origin);
            let is_certain = wanted.is_some() == index.is_some();
            self.need(list, inner.under_key(index)).exact_if(is_certain);
        }
    }

    fn set(&mut self, list: &'a Expr, need: &Need) {
        let is_counted = need.is(&Aspect::Length) || need.path.first() == Some(&Step::Flattened);
        let may_shrink = is_counted && self.written(list) != Some(Written::List(1));
        let of_list = match need.of_element() {
            _ if may_shrink || need.is(&Aspect::Keys) => Need::VALUE,
            Some((_, inner)) => inner.under(Step::Any),
            None => Need::of(Aspect::Elements),
        };
        self.need(list, of_list);
    }

    fn slice(&mut self, list: &'a Expr, bounds: [&'a Expr; 2], need: &Need) {
        self.need_values(bounds);
        self.need(list, LENGTH);
        let Some((wanted, inner)) = need.of_element() else { return };
        let [Some(start), Some(end)] = bounds.map(|it| self.written_key(it)?.parse::<u8>().ok())
        else {
            self.need(list, inner.under(Step::Any)).exact_if(false);
            return;
        };
        for index in start..end {
            if wanted.as_ref().is_none_or(|wanted| **wanted == (index - start).to_string()) {
                self.need(list, inner.clone().under(Step::Key(index.to_string().into())));
            }
        }
    }

    fn wrapped_index(&self, list: &'a Expr, index: &'a Expr) -> Option<Key> {
        let index: usize = self.written_key(index)?.parse().ok()?;
        let index = match self.written(list) {
            Some(Written::List(length)) => index.checked_rem(length)?,
            _ if index == 0 => 0,
            _ => return None,
        };
        Some(index.to_string().into())
    }

    fn lookup(&mut self, map: &'a Expr, key: &'a Expr, default: Option<&'a Expr>, need: &Need) {
        self.need(key, Need::VALUE);
        let key = self.written_key(key);
        let keys = self.written(map).and_then(|map| map.keys());
        let is_there = keys.zip(key.clone()).map(|(keys, key)| keys.contains(&key));
        self.need(map, need.clone().under_key(key.clone())).exact_if(key.is_some());
        if let Some(default) = default.filter(|_| is_there != Some(true)) {
            self.need(default, need.clone()).exact_if(is_there.is_some());
        }
    }

    /// An entry counts unless a later map has its key.
    fn merge(&mut self, maps: &[Operand<'a>], need: &Need) {
        let (mut later_keys, mut are_all_listed) = (Vec::new(), true);
        for &map in maps.iter().rev() {
            self.need_of(map, Need::of(Aspect::Elements));
            let Some((wanted, inner)) = need.of_entry() else { continue };
            let keys = self.written(map.expr).filter(|_| !map.is_spread).and_then(|it| it.keys());
            let candidates = match (&keys, &wanted) {
                (Some(keys), None) if !later_keys.is_empty() => {
                    keys.iter().cloned().map(Some).collect()
                }
                _ => vec![wanted.clone()],
            };
            for key in candidates {
                if key.as_ref().is_none_or(|key| !later_keys.contains(key)) {
                    let is_certain = wanted.is_none() || are_all_listed;
                    self.need_of(map, inner.clone().under_key(key)).exact_if(is_certain);
                }
            }
            are_all_listed &= keys.is_some();
            later_keys.extend(keys.into_iter().flatten());
        }
    }

    fn concat(&mut self, lists: &[Operand<'a>], need: &Need) {
        let mut start = Some(0);
        for &list in lists {
            self.need_of(list, LENGTH);
            let Some((wanted, inner)) = need.of_element() else { continue };
            let wanted = wanted.and_then(|index| index.parse::<usize>().ok());
            match wanted.zip(start.filter(|_| !list.is_spread)) {
                Some((wanted, start)) if wanted < start => {}
                Some((wanted, start)) => {
                    self.need_of(list, inner.under(Step::Key((wanted - start).to_string().into())));
                }
                None => _ = self.need_of(list, inner.under(Step::Any)).exact_if(wanted.is_none()),
            }
            start = match self.written(list.expr) {
                Some(Written::List(length)) => start.map(|start| start + length),
                _ => None,
            };
        }
    }

    fn first_with_elements(&mut self, lists: &[Operand<'a>], need: &Need) {
        let mut is_certain = true;
        for &list in lists {
            self.need_of(list, Need::of(Aspect::Elements)).exact_if(is_certain);
            self.need_of(list, need.clone()).exact_if(is_certain);
            match self.written(list.expr) {
                Some(Written::List(0)) => {}
                Some(Written::List(_)) => break,
                _ => is_certain = false,
            }
        }
    }

    /// Position `i` of each combination comes from list `i`.
    fn product(&mut self, lists: &[Operand<'a>], need: &Need) {
        let of_member = need.of_element().and_then(|(_, combination)| combination.of_element());
        for (position, &list) in lists.iter().enumerate() {
            self.need_of(list, LENGTH);
            if let Some((wanted, inner)) = &of_member
                && (list.is_spread || wanted.as_ref().is_none_or(|it| **it == position.to_string()))
            {
                self.need_of(list, inner.clone().under(Step::Any));
            }
        }
    }

    fn need_of(&mut self, operand: Operand<'a>, need: Need) -> &mut Hop<'a> {
        self.need(operand.expr, if operand.is_spread { need.under(Step::Any) } else { need })
    }
}
