//! The rules of functions. One that has no rule needs the value of every argument.

use super::rules::{Rules, safe_prefix};
use super::{Aspect, Breadth, End, Need, Written};
use crate::source::expr::{Call, Expr, Kind};

/// Their results differ with each call, so a plan leaves them unknown.
const IMPURE: [&str; 3] = ["bcrypt", "timestamp", "uuid"];

/// The built-in functions whose unknown result may turn out null.
const NULLABLE: [&str; 7] = [
    "jsondecode",
    "templatefile",
    "templatestring",
    "tobool",
    "tonumber",
    "tostring",
    "yamldecode",
];

/// These may be known although a part of an argument is not.
const FORGIVING: [&str; 5] = ["alltrue", "anytrue", "contains", "index", "issensitive"];

impl<'a> Rules<'a> {
    pub fn call(&mut self, call: &'a Call, need: &Need) {
        let name = call.name.as_str();
        if IMPURE.contains(&name) {
            return self.ends.push(End::Function(format!("{name}()")));
        }
        let has_rule = self.breadth == Breadth::Precise
            && (self.collection_call(call, need)
                || !call.spreads_last && self.other_call(name, &call.arguments, need));
        let is_built_in = !name.contains("::");
        let is_never_null = is_built_in && !NULLABLE.contains(&name);
        if has_rule || is_never_null && need.is(&Aspect::Null) || is_text(name, need) {
            return;
        }
        for argument in &call.arguments {
            self.need(argument, Need::VALUE).exact_if(is_built_in && !FORGIVING.contains(&name));
        }
    }

    /// False if the function has no rule for this need.
    fn other_call(&mut self, name: &str, arguments: &'a [Expr], need: &Need) -> bool {
        match (name, arguments) {
            ("sensitive" | "nonsensitive" | "ephemeralasnull", [value]) => {
                self.need(value, need.clone());
            }
            ("length", [_]) if need.is_met_by_any_scalar() => {}
            ("length", [value]) => {
                let aspect = if need.is(&Aspect::Zero) { Aspect::Empty } else { Aspect::Length };
                self.need(value, Need::of(aspect));
            }
            ("startswith", [text, start]) => match self.written_key(start) {
                Some(start) => _ = self.need(text, Need::of(Aspect::StartsWith(start))),
                None => return false,
            },
            ("format", [pattern, ..]) => {
                let pattern = self.written_key(pattern).unwrap_or_default();
                let start = pattern.split('%').next().unwrap_or_default();
                return need.is_met_by_prefix(safe_prefix(start));
            }
            ("jsonencode", [value]) => {
                let start = match value.kind {
                    Kind::Object(_) => "{",
                    Kind::Tuple(_) => "[",
                    _ => "",
                };
                return need.is_met_by_prefix(start);
            }
            ("try", _) => self.first_that_works(arguments),
            ("coalesce", _) if !need.is(&Aspect::Null) => self.first_that_is_set(arguments, need),
            _ => return self.assumption(name, arguments, need),
        }
        true
    }

    /// `try` is unknown as a whole if any part of the argument that it tries is.
    fn first_that_works(&mut self, arguments: &'a [Expr]) {
        let mut is_certain = true;
        for argument in arguments {
            self.need(argument, Need::VALUE).exact_if(is_certain);
            match self.written(argument) {
                Some(Written::Absent) => {}
                Some(_) => break,
                None => is_certain = false,
            }
        }
    }

    /// `coalesce` is unknown if the first argument that is not known to be blank is.
    fn first_that_is_set(&mut self, arguments: &'a [Expr], need: &Need) {
        let need = match need.own() {
            Some(Aspect::Equals(_) | Aspect::StartsWith(_)) => &Need::VALUE,
            _ => need,
        };
        let mut is_certain = true;
        for argument in arguments {
            self.need(argument, need.clone()).exact_if(is_certain);
            match self.written(argument) {
                Some(Written::Null) => {}
                Some(Written::Text(text)) if text.is_empty() => {}
                Some(_) => break,
                None => is_certain = false,
            }
        }
    }

    /// The `value` provider's functions, under any local name.
    fn assumption(&mut self, name: &str, arguments: &'a [Expr], need: &Need) -> bool {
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

/// `flatten` passes over an unknown that is known to be a string.
fn is_text(function: &str, need: &Need) -> bool {
    let returns_text =
        ["cidrsubnet", "format", "join", "jsonencode", "lower", "replace", "tostring", "upper"];
    returns_text.contains(&function) && need.of_non_list().is(&Aspect::Way)
}
