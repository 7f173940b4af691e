//! The rule of `for`: its shape needs the keys and the filter, and nothing of the values.

use super::need::{Aspect, Need};
use super::rules::{Rules, selects};
use super::scope::Scope;
use super::written::Written;
use crate::source::expr::{Key, Loop, LoopNames};

/// The most iterations that are followed one by one, by the number of loops and instances around.
const MAX_ITERATIONS: [usize; 4] = [100, 100, 16, 4];

impl<'a> Rules<'a> {
    pub fn looping(&mut self, it: &'a Loop, need: &Need) {
        self.need(&it.collection, Need::of(Aspect::Elements));
        let of_value = of_value(it, need);
        let iterations = self.iterations(it);
        // Known while every earlier iteration is known to be kept or dropped.
        let mut position = iterations.is_some().then_some(0_usize);
        for iteration in iterations.map_or(vec![None], |keys| keys.into_iter().map(Some).collect())
        {
            let mut scope = self.hop.scope.in_loop(it, iteration.clone());
            let Some(is_surely_kept) = self.filter(it, &scope) else { continue };
            position = position.filter(|_| is_surely_kept);
            let mut key = match &it.key {
                Some(key) => {
                    self.need(key, Need::VALUE).within(&scope).exact_if(is_surely_kept);
                    self.written_in(key, &scope).and_then(|key| key.as_key())
                }
                None => position.map(|position| position.to_string().into()),
            };
            position = position.map(|position| position + 1);
            let Some((wanted, inner)) = &of_value else { continue };
            if iteration.is_none() && wanted.is_some() && self.keeps_keys(it) {
                key.clone_from(wanted);
                scope = self.hop.scope.in_loop(it, wanted.clone());
            }
            if let Some(is_wanted) = selects(wanted.as_ref(), key.as_ref()) {
                let is_certain = is_wanted && (is_surely_kept || wanted.is_some());
                self.need(&it.value, inner.clone()).within(&scope).exact_if(is_certain);
            }
        }
    }

    /// Applies the rule of the loop's `if`, and says whether the iteration is surely kept. `None`
    /// if it is surely dropped.
    fn filter(&mut self, it: &'a Loop, scope: &Scope<'a>) -> Option<bool> {
        let Some(filter) = &it.filter else { return Some(true) };
        match self.written_in(filter, scope).and_then(|it| it.as_bool()) {
            Some(is_kept) => is_kept.then_some(true),
            None => {
                self.need(filter, Need::VALUE).within(scope);
                Some(false)
            }
        }
    }

    fn iterations(&self, it: &'a Loop) -> Option<Vec<Key>> {
        let keys = self.written(&it.collection)?.keys()?;
        let depth = self.hop.scope.frames_in_module().filter(|frame| frame.key.is_some()).count();
        (keys.len() <= *MAX_ITERATIONS.get(depth)?).then_some(keys)
    }

    /// Whether each result has the key of the element that it was made from.
    fn keeps_keys(&self, it: &'a Loop) -> bool {
        match (&it.key, &it.names) {
            (Some(key), LoopNames::Variables { key: Some(name), .. }) => {
                key.reference() == [&**name]
            }
            (Some(_), _) => false,
            (None, _) => {
                it.filter.is_none()
                    && matches!(self.written(&it.collection), Some(Written::List(_)))
            }
        }
    }
}

/// Which of the loop's results is wanted, and what is needed of the expression that makes it.
fn of_value(it: &Loop, need: &Need) -> Option<(Option<Key>, Need)> {
    match (&it.key, it.is_grouping) {
        (None, _) => need.of_element(),
        (Some(_), false) => need.of_entry(),
        (Some(_), true) => {
            let (key, of_group) = need.of_entry()?;
            Some((key, of_group.of_element()?.1))
        }
    }
}
