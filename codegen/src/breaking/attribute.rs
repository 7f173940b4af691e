//! Changes to one attribute, apart from its type. Each is the end of a sentence that starts with
//! the attribute's name.

use crate::grammar::constraint::key_of;
use crate::model::{Attribute, Known, Mode, Renew, Rule};

pub fn changes(old: &Attribute, new: &Attribute) -> Vec<String> {
    let mut changes = Vec::new();
    changes.extend(in_configurations(old, new).into_iter().map(str::to_owned));
    changes.extend(in_plans(old, new).into_iter().map(str::to_owned));
    if old.renames.iter().any(|rename| !new.renames.contains(rename)) {
        changes.push("lost a former name, which older state has".to_owned());
    }
    // A format on a read-only attribute refuses nothing.
    for constraint in new.constraints.iter().filter(|_| new.mode != Mode::Computed) {
        if !old.constraints.iter().any(|old| old.implies(constraint)) {
            changes.push(format!("has a tighter `{}`", key_of(constraint)));
        }
    }
    changes
}

/// The changes that make a configuration invalid, or give it another meaning.
fn in_configurations(old: &Attribute, new: &Attribute) -> Vec<&'static str> {
    let mut changes = Vec::new();
    if old.mode != Mode::Required && new.mode == Mode::Required {
        changes.push("became required");
    }
    if old.mode != Mode::Computed && new.mode == Mode::Computed {
        changes.push("became read-only");
    }
    if old.is_computed() && !new.is_computed() {
        changes.push("is no longer computed");
    }
    if old.mode != Mode::Required && old.default != new.default {
        changes.push("has another default");
    }
    if !old.sensitive && new.sensitive {
        changes.push("became sensitive, which outputs and for_each refuse");
    }
    if !old.write_only && new.write_only {
        changes.push("became write-only");
    }
    changes
}

/// The changes that give the same configuration and state another plan.
fn in_plans(old: &Attribute, new: &Attribute) -> Vec<&'static str> {
    let mut changes = Vec::new();
    if old.replace < new.replace {
        changes.push("now forces replacement");
    }
    if old.keeps_first != new.keeps_first {
        changes.push("has another `keeps_first`, so updates plan it differently");
    }
    if old.must_be_known.is_none() && new.must_be_known.is_some() {
        changes.push("must now be known at plan");
    }
    if old.format().is_some() && old.format() != new.format() {
        changes.push("lost its `format`, so another spelling is a change again");
    }
    if old.matched_by.is_some() && old.matched_by != new.matched_by {
        changes.push("has another `matched_by`, so updates plan it differently");
    }
    match (&old.rule, &new.rule) {
        (Some(before), Some(after)) => changes.extend(in_rule(before, after)),
        (None, None) if old.stable != new.stable => {
            changes.push("has another `stable`, so updates plan it differently");
        }
        // What hand-written behaviour does cannot be compared with a rule.
        _ => {}
    }
    let promised = old.promise.given(old.rule.as_ref(), &old.ty());
    let kept = new.promise.given(new.rule.as_ref(), &new.ty());
    if promised.never_null && !kept.never_null {
        changes.push("is no longer known not to be null, which a count may rely on");
    }
    if promised.prefix.is_some() && promised.prefix != kept.prefix {
        changes.push("no longer has the same prefix at plan");
    }
    changes
}

fn in_rule(old: &Rule, new: &Rule) -> Vec<&'static str> {
    if old.fill != new.fill {
        return vec!["is filled by another rule"];
    }
    let mut changes = Vec::new();
    if !renews_alike(old.renew, new.renew) {
        changes.push("has another `renew`, so it changes in other runs");
    }
    if old.known == Known::AtPlan && new.known == Known::AfterApply {
        changes.push("is no longer known at plan");
    }
    if old.known == Known::AfterApply && new.known == Known::AtPlan {
        changes.push("is now known at plan, so what reads it no longer waits for apply");
    }
    changes
}

fn renews_alike(old: Renew, new: Renew) -> bool {
    let (Renew::OnChange(before), Renew::OnChange(after)) = (old, new) else { return old == new };
    before.iter().all(|name| after.contains(name)) && after.iter().all(|name| before.contains(name))
}
