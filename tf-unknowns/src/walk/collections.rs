//! The rules of the functions that rearrange collections and look at no element.

use super::built_in::CollectionRule;
use super::hop::Hop;
use super::need::{Aspect, Need, Step};
use super::rules::Rules;
use super::value_type::ValueType;
use super::written::Written;
use crate::source::expr::{Call, Expr, Key};

const ELEMENTS: Need = Need::of(Aspect::Elements);
const LENGTH: Need = Need::of(Aspect::Length);

/// An argument. After `...` it stands for each of its elements.
#[derive(Clone, Copy)]
struct Operand<'a> {
    expr: &'a Expr,
    is_spread: bool,
}

impl<'a> Rules<'a> {
    pub fn collection_call(&mut self, rule: CollectionRule, call: &'a Call, need: &Need) {
        let operands = call.arguments.iter().enumerate().map(|(position, expr)| Operand {
            expr,
            is_spread: call.spreads_last && position + 1 == call.arguments.len(),
        });
        let operands: Vec<_> = operands.collect();
        match rule {
            CollectionRule::Merge => self.merge(&operands, need),
            CollectionRule::Concat => self.concat(&operands, need),
            CollectionRule::CoalesceList => self.first_with_elements(&operands, need),
            CollectionRule::SetProduct => self.product(&operands, need),
            _ if call.spreads_last => self.may_need_values(&call.arguments),
            _ => self.plain_collection_call(rule, &call.arguments, need),
        }
        if need.is_about_size() && call.arguments.iter().any(|it| self.may_be_sized_by_type(it)) {
            self.doubt_all();
        }
    }

    /// Whether it can be an unknown tuple or object, whose size a function passes on to its result.
    fn may_be_sized_by_type(&self, argument: &'a Expr) -> bool {
        let shape = self.shape(argument);
        shape.of.is_some_and(ValueType::has_fixed_size)
            && !shape.may_lose_type
            && self.written(argument).is_none()
    }

    fn plain_collection_call(&mut self, rule: CollectionRule, arguments: &'a [Expr], need: &Need) {
        use CollectionRule::*;

        match (rule, arguments) {
            // Some CLIs keep what is known of the argument.
            (ToList | ToMap | ToSet, [value]) if need.is(&Aspect::Null) => {
                self.need(value, if rule == ToList { LENGTH } else { ELEMENTS }).exact_if(false);
            }
            (ToMap, [map]) => _ = self.need(map, need.clone()),
            (ToList, [list]) => self.rearranged(list, need, Some),
            (ToSet, [list]) => self.set(list, need),
            (SetUnion, lists) => lists.iter().for_each(|list| self.set(list, need)),
            (Keys, [map]) => _ = self.need(map, Need::of(Aspect::Keys)),
            (Values, [map]) => {
                let keys = self.written(map).and_then(|it| it.keys());
                self.rearranged(map, need, |at| keys?.get(at.parse::<usize>().ok()?).cloned());
            }
            (Reverse, [list]) => self.reverse(list, need),
            (Slice, [list, start, end]) => self.slice(list, [start, end], need),
            (Sort, [list]) if of_text_element(need).is_none() => _ = self.need(list, LENGTH),
            (Sort, [list]) => _ = self.need(list, Need::VALUE),
            (Flatten, [lists]) => self.flatten(lists, need),
            (ChunkList, [list, size]) => {
                self.need(size, Need::VALUE);
                self.need(list, LENGTH);
                if let Some((_, inner)) = need.of_element().and_then(|(_, it)| it.of_element()) {
                    self.need(list, inner.under(Step::Any)).exact_if(need.is(&Aspect::Value));
                }
            }
            (FormatList, [pattern, values @ ..]) => self.format_list(pattern, values, need),
            (ZipMap, [keys, values]) => {
                self.need(keys, Need::VALUE);
                self.rearranged(values, &need.of_non_list(), |_| None);
            }
            (One, [list]) => {
                self.need(list, LENGTH);
                self.need(list, need.clone().under(Step::Any));
            }
            (Element, [list, index]) => {
                self.need(index, Need::VALUE).exact_if(!need.is_about_size());
                let index = self.wrapped_index(list, index);
                let is_certain = index.is_some();
                self.need(list, need.clone().under_key(index)).exact_if(is_certain);
            }
            (Lookup, [map, key, default @ ..]) => self.lookup(map, key, default.first(), need),
            _ => self.may_need_values(arguments),
        }
    }

    /// The rule of `reverse`. It does not ask how many elements a set has, so only a list's length
    /// is sure to be needed.
    fn reverse(&mut self, list: &'a Expr, need: &Need) {
        if self.shape(list).of != Some(ValueType::Set) {
            return self.rearranged(list, need, |_| None);
        }
        self.need(list, ELEMENTS);
        self.may_need_values([list]);
    }

    fn flatten(&mut self, lists: &'a Expr, need: &Need) {
        self.need(lists, Need::of(Aspect::Way).under(Step::Flattened));
        if let Some((index, inner)) = need.of_element() {
            let inner = match inner.path.first() {
                Some(Step::Flattened) => inner,
                _ => inner.under(Step::Flattened),
            };
            self.need(lists, inner).exact_if(index.is_none());
        }
    }

    /// The rule of `formatlist`. Each string is made of one element of every list, and of all of
    /// any other value.
    fn format_list(&mut self, pattern: &'a Expr, values: &'a [Expr], need: &Need) {
        self.need(pattern, Need::VALUE);
        // The type alone tells `flatten` that one of the strings is no list.
        let may_be_met = need.is_met_unless_list() && need.path.len() > 1;
        for value in values {
            self.need(value, Need::of(Aspect::Way).under(Step::Flattened)).exact_if(!may_be_met);
            if let Some((index, inner)) = of_text_element(need) {
                let of_value = Need::VALUE.under(Step::Splat(index));
                self.need(value, of_value).exact_if(!inner.is(&Aspect::Null));
            }
        }
    }

    /// The rule of a function whose result has the list's elements. `origin` gives the key that an
    /// element of the result had in the list, if it can.
    fn rearranged(&mut self, list: &'a Expr, need: &Need, origin: impl FnOnce(Key) -> Option<Key>) {
        self.need(list, LENGTH);
        if let Some((wanted, inner)) = need.of_element() {
            let index = wanted.clone().and_then(origin);
            let is_certain = wanted.is_some() == index.is_some();
            self.need(list, inner.under_key(index)).exact_if(is_certain);
        }
    }

    /// The rule of making a set of a list. A set with an unknown in it has no known length, since
    /// two elements may turn out equal.
    fn set(&mut self, list: &'a Expr, need: &Need) {
        if need.is(&Aspect::Keys) {
            return self.need_values([list]);
        }
        match need.of_element() {
            Some((index, inner)) => {
                _ = self.need(list, inner.under(Step::Any)).exact_if(index.is_none())
            }
            None => _ = self.need(list, ELEMENTS),
        }
        if need.counts_elements() {
            let has_several = self.has_several_elements(list);
            let is_alone = self.hop.expr.children().len() == 1;
            if !is_alone || self.written(list) != Some(Written::List(1)) {
                self.need(list, Need::VALUE).exact_if(has_several);
            }
        }
    }

    fn has_several_elements(&self, list: &'a Expr) -> bool {
        self.written(list).and_then(|it| it.keys()).is_some_and(|keys| keys.len() > 1)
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
        self.need(key, Need::VALUE).exact_if(!need.is_about_size());
        let key = self.written_key(key);
        let keys = self.written(map).and_then(|map| map.keys());
        let is_there = keys.zip(key.clone()).map(|(keys, key)| keys.contains(&key));
        self.need(map, need.clone().under_key(key.clone())).exact_if(key.is_some());
        if let Some(default) = default.filter(|_| is_there != Some(true)) {
            self.need(default, need.clone()).exact_if(is_there.is_some());
        }
    }

    /// The rule of `merge`. An entry counts unless a later map has its key.
    fn merge(&mut self, maps: &[Operand<'a>], need: &Need) {
        let (mut later_keys, mut are_all_listed) = (Vec::new(), true);
        for &map in maps.iter().rev() {
            self.need_of(map, ELEMENTS);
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
                    self.need_of(map, inner.clone().under_key(key)).exact_if(are_all_listed);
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
            self.need_of(list, ELEMENTS).exact_if(is_certain);
            self.need_of(list, need.clone()).exact_if(is_certain);
            match self.written(list.expr) {
                Some(Written::List(0)) => {}
                Some(Written::List(_)) => break,
                _ => is_certain = false,
            }
        }
    }

    /// The rule of `setproduct`. Position `i` of each combination comes from list `i`. With a set
    /// among the lists, the result is a set too.
    fn product(&mut self, lists: &[Operand<'a>], need: &Need) {
        let of_combination = need.of_element();
        let is_any = matches!(of_combination, Some((None, _)));
        let of_member = of_combination.and_then(|(_, combination)| combination.of_element());
        let result = self.shape(self.hop.expr).of;
        let is_counted = need.counts_elements() || need.is(&Aspect::Keys);
        let has_several = lists.iter().any(|list| self.has_several_elements(list.expr));
        for (position, &list) in lists.iter().enumerate() {
            // The CLI may know that a product of unknown lists is not empty.
            self.need_of(list, LENGTH).exact_if(!need.is(&Aspect::Empty));
            if is_counted && result != Some(ValueType::List) {
                self.need_of(list, Need::VALUE).exact_if(result.is_some() && has_several);
            }
            if let Some((wanted, inner)) = &of_member
                && (list.is_spread || wanted.as_ref().is_none_or(|it| **it == position.to_string()))
            {
                let is_certain = is_any && (wanted.is_none() || !list.is_spread);
                self.need_of(list, inner.clone().under(Step::Any)).exact_if(is_certain);
            }
        }
    }

    fn need_of(&mut self, operand: Operand<'a>, need: Need) -> &mut Hop<'a> {
        self.need(operand.expr, if operand.is_spread { need.under(Step::Any) } else { need })
    }
}

/// What is needed of the elements of a list of strings. `flatten` has no need of a string.
fn of_text_element(need: &Need) -> Option<(Option<Key>, Need)> {
    need.of_element().filter(|(_, inner)| !inner.of_non_list().is(&Aspect::Way))
}
