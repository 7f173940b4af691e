//! The rules of the functions that tell a plan more about an unknown: the `value` provider's, and
//! OpenTofu's own.

use super::built_in::Assumption;
use super::hop::Breadth;
use super::need::{Aspect, Need};
use super::rules::{Rules, safe_prefix};
use super::value_type::ValueType;
use crate::source::expr::{Call, Expr};

impl<'a> Rules<'a> {
    /// The rule of a call of a provider's function. Any such function may know its result although
    /// an argument is unknown.
    pub fn provider_call(&mut self, call: &'a Call, need: &Need) {
        let has_rule = self.breadth == Breadth::Precise
            && !call.spreads_last
            && self.value_provider_call(&call.name, &call.arguments, need);
        if !has_rule {
            self.may_need_values(&call.arguments);
        }
    }

    /// The rule of one of OpenTofu's `assume…` functions. `returns` is the type that the function
    /// converts its value to.
    pub fn built_in_assumption(
        &mut self,
        assumption: Assumption,
        returns: Option<ValueType>,
        value: &'a Expr,
        claims: &'a [Expr],
        need: &Need,
    ) {
        let number = |claim| self.written(claim)?.as_number();
        let is_assumed = match (assumption, claims) {
            (Assumption::Equal, [expected]) => {
                self.need(expected, need.clone());
                return;
            }
            (Assumption::NotNull, _) => need.is(&Aspect::Null),
            (Assumption::Prefix, [prefix]) => {
                need.is_met_by_prefix(safe_prefix(&self.written_key(prefix).unwrap_or_default()))
            }
            (Assumption::LengthBetween, [least, most]) => {
                is_met_by_length(need, number(least), number(most))
            }
            (Assumption::LengthAtLeast, [least]) => is_met_by_length(need, number(least), None),
            (Assumption::LengthAtMost, [most]) => is_met_by_length(need, Some(0.0), number(most)),
            _ => false,
        };
        self.need_values(claims);
        if is_assumed {
            return;
        }
        if returns == Some(ValueType::Set) && need.is_about_size() {
            self.may_need_values([value]);
        }
        // With a second assumption around or inside it, the two together may be enough.
        let may_be_met = need.is_about_a_refinement() || need.is_about_size();
        self.need(value, need.clone()).exact_if(!may_be_met);
    }

    /// Applies the rule of one of the `value` provider's functions, under any local name of the
    /// provider. Returns false for any other function.
    fn value_provider_call(&mut self, name: &str, arguments: &'a [Expr], need: &Need) -> bool {
        let function = name.strip_prefix("provider::").and_then(|it| it.split("::").nth(1));
        let (Some(function), [value, claims @ ..]) = (function, arguments) else { return false };
        let is_shape = matches!(
            need.own(),
            Some(Aspect::Keys | Aspect::Length | Aspect::Elements | Aspect::Empty | Aspect::Null)
        );
        let is_assumed = match (function, claims) {
            ("is_known" | "is_fully_known" | "unknown_paths", []) => true,
            ("assume_not_null", []) => need.is(&Aspect::Null),
            ("assume_prefix", [prefix]) => {
                need.is_met_by_prefix(&self.written_key(prefix).unwrap_or_default())
            }
            ("assume_length", [_, _]) => is_shape && !need.is(&Aspect::Keys),
            ("assume_keys", [_]) => is_shape,
            ("assume_equal" | "known_or", [substitute]) => {
                self.need(substitute, need.clone());
                return true;
            }
            _ => return false,
        };
        self.need_values(claims);
        if !is_assumed {
            self.need(value, need.clone());
        }
        true
    }
}

/// Whether it is enough to know that a collection has at least and at most so many elements.
fn is_met_by_length(need: &Need, least: Option<f64>, most: Option<f64>) -> bool {
    let is_fixed = least.is_some() && least == most;
    match need.own() {
        Some(Aspect::Empty) => is_fixed || least.is_some_and(|least| least >= 1.0),
        Some(Aspect::Length) => is_fixed,
        _ => false,
    }
}
