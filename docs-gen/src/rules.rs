//! A plan rule in sentences: what the attribute is, when it changes and when a plan knows it.
#![warn(clippy::wildcard_enum_match_arm)]

use codegen::model::{Body, Fill, Kind, Known, Literal, Renew, Rule};

use crate::markdown::code_span;
use crate::wording::names;

/// The sentences for one rule. `body` is the object that has the rule's attribute.
pub fn describe(rule: &Rule, body: &Body, kind: Kind) -> Vec<String> {
    // Without prior state there is nothing to renew, and no plan apart from the reading.
    if !kind.has_prior_state() || is_plain_constant(rule) {
        return vec![format!("It is {}.", value(&rule.fill))];
    }
    vec![value_and_renewal(rule), when_known(rule, body)]
}

/// Whether every plan shows the same value.
pub fn is_plain_constant(rule: &Rule) -> bool {
    matches!(rule.fill, Fill::Constant(_))
        && rule.known == Known::AtPlan
        && rule.renew.conditions().is_empty()
}

fn value(fill: &Fill) -> String {
    match fill {
        Fill::Copy(source) => format!("a copy of `{source}`"),
        Fill::Latest(source) => format!("the latest `{source}` that was not null"),
        Fill::First(source) => format!("the first `{source}` that was not null"),
        Fill::Previous(source) => {
            format!("what `{source}` was before its last change, and null until there is one")
        }
        Fill::Constant(value) => format!("always {}", code_span(Literal(value))),
        Fill::RandomId => "a random number".into(),
        Fill::Token => "a UUID".into(),
        Fill::Counter => "1".into(),
        Fill::Freeze(source) => {
            format!("`true` once `{source}` is known not to have changed, and a change is an error")
        }
    }
}

fn value_and_renewal(rule: &Rule) -> String {
    let value = value(&rule.fill);
    let renewals = renewals(rule.renew);
    let verb = match rule.fill {
        Fill::Copy(_) => "taken",
        Fill::Constant(_) => "set",
        Fill::RandomId | Fill::Token => "generated",
        Fill::Counter => {
            return match renewals {
                Some(renewals) => format!("It starts at {value}, and goes up by one {renewals}."),
                None => format!("It is {value}."),
            };
        }
        Fill::Latest(_) | Fill::First(_) | Fill::Previous(_) | Fill::Freeze(_) => {
            return format!("It is {value}.");
        }
    };
    match renewals {
        Some(renewals) => format!("It is {value}, {verb} at creation and again {renewals}."),
        None => format!("It is {value}, {verb} when the resource is created and never again."),
    }
}

/// When it is filled again after creation, if ever.
fn renewals(renew: Renew) -> Option<String> {
    match renew {
        Renew::Never => None,
        Renew::Always => Some("in every run".to_owned()),
        Renew::OnChange(arguments) => Some(format!("whenever {} changes", names(arguments, "or"))),
        Renew::While(flag) => Some(format!("in every run in which `{flag}` is true")),
    }
}

fn when_known(rule: &Rule, body: &Body) -> String {
    let is_token = rule.fill == Fill::Token;
    let is_made_once = rule.renew == Renew::Never && !rule.fill.remembers();
    if is_made_once && (rule.known == Known::AfterApply || is_token) {
        return "It is unknown in the plan that creates the resource.".to_owned();
    }
    let proviso = proviso(rule, body);
    match rule.known {
        Known::AfterApply => "It is unknown in every plan that renews it.".to_owned(),
        Known::AtPlan if is_token => format!(
            "The first is random and known only after apply. Each later one is derived from the \
             last, and is known at plan{proviso}."
        ),
        Known::AtPlan => format!("It is known at plan{proviso}."),
    }
}

/// A clause such as " if `a` is fully known", which names what the rule's value depends on. It is
/// empty if that depends on nothing.
fn proviso(rule: &Rule, body: &Body) -> String {
    let resets = body.attributes.iter().filter(|attribute| attribute.starts_afresh);
    let mut needed: Vec<&str> = resets.map(|attribute| attribute.name).collect();
    needed.extend(rule.fill.source());
    needed.extend(rule.renew.conditions());
    needed.sort_unstable();
    needed.dedup();
    match needed.len() {
        0 => String::new(),
        1 => format!(" if {} is fully known", names(&needed, "and")),
        _ => format!(" if {} are fully known", names(&needed, "and")),
    }
}
