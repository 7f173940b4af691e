//! One sentence for each thing that the schema enforces about an attribute.

use codegen::model::{
    Attribute, Body, Constraint, Kind, Literal, Mode, Prefix, Replace, Shape, Type, safe_prefix,
};

use crate::markdown::{code_span, prose};
use crate::rules;
use crate::wording::{has_unnamed_parts, list};

/// The sentences for one attribute. `body` is the object that has the attribute.
pub fn of(attribute: &Attribute, body: &Body, kind: Kind) -> Vec<String> {
    let mut facts = about_its_value(attribute);
    if let Some(rule) = &attribute.rule {
        facts.extend(rules::describe(rule, body, kind));
    }
    facts.extend(promise(attribute, kind));
    if kind.has_prior_state() && attribute.format().is_some() {
        facts.push("Another spelling of the same value is no change.".into());
    }
    facts.extend(about_plans(attribute));
    for rename in &attribute.renames {
        facts.push(format!(
            "Before schema version {} it was named {}.",
            rename.in_version,
            code_span(rename.from)
        ));
    }
    if let Some(deprecation) = &attribute.deprecated {
        facts.push(format!("**Deprecated.** {}", prose(deprecation)));
    }
    facts
}

fn about_its_value(attribute: &Attribute) -> Vec<String> {
    let mut facts = Vec::new();
    if let Shape::Plain(ty) = &attribute.shape
        && has_unnamed_parts(ty)
    {
        facts.push(format!("Its type is `{ty}`."));
    }
    // An argument says so among its constraints.
    if attribute.has_integers && !attribute.constraints.contains(&Constraint::Integer) {
        let is_number = attribute.ty() == Type::Number;
        facts.push(
            if is_number { "It is a whole number." } else { "Its numbers are whole." }.into(),
        );
    }
    if let Some(default) = &attribute.default {
        facts.push(format!("The default is {}.", code_span(Literal(default))));
    }
    if attribute.mode == Mode::Computed {
        facts.extend(attribute.format().map(|format| format!("It is {}.", format.noun)));
        return facts;
    }
    for constraint in &attribute.constraints {
        facts.push(prose(&constraint.describe("It", |text| code_span(text))));
    }
    facts
}

fn about_plans(attribute: &Attribute) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(replace) = attribute.replace {
        facts.push(replacement(replace).to_owned());
    }
    if attribute.starts_afresh {
        facts.push(
            "Changing it resets the computed attributes, as if the resource were new.".into(),
        );
    }
    if attribute.keeps_first {
        facts.push("Once it holds a value that is not null, plans keep that one.".into());
    }
    if let Some(refusal) = &attribute.must_be_known {
        facts.push("A plan that does not fully know it fails.".into());
        facts.extend(refusal.switch.map(|name| format!("With `{name} = false` it only warns.")));
    }
    if attribute.stable {
        facts.push("An update keeps its value, so it stays known in the plan.".into());
    }
    if let Some(argument) = attribute.matched_by {
        facts.push(format!("An update finds each element again by its `{argument}`."));
    }
    if attribute.write_only {
        facts.push(
            "It is stored in no plan or state, and needs Terraform or OpenTofu 1.11 or later."
                .into(),
        );
    }
    if let Some(warning) = &attribute.warning {
        facts.push(format!(
            "While it is neither null nor `false`, each plan warns \"{}\".",
            prose(warning.summary)
        ));
    }
    facts
}

fn replacement(replace: Replace) -> &'static str {
    match replace {
        Replace::OnChange => "Changing it forces replacement.",
        Replace::UnlessNullsAdded => {
            "Changing it forces replacement, unless the change only adds null entries."
        }
        Replace::OnEntryChange => {
            "Changing it forces replacement, unless the change only adds null entries. An empty map \
             that becomes wholly unknown is planned as an update, and the apply fails if it turns \
             out to have entries."
        }
    }
}

/// What a plan says about the attribute while it is unknown.
fn promise(attribute: &Attribute, kind: Kind) -> Option<String> {
    let promise = attribute.promise.given(attribute.rule.as_ref(), &attribute.ty());
    let mut promises = Vec::new();
    if kind.has_prior_state() && promise.never_null {
        promises.push("is not null".to_owned());
    }
    match promise.prefix {
        Some(Prefix::Text(text)) if !safe_prefix(text).is_empty() => {
            promises.push(format!("starts with {}", code_span(safe_prefix(text))));
        }
        Some(Prefix::Argument(name)) => {
            promises.push(format!("starts with the value of `{name}`, perhaps less a last letter"));
        }
        Some(Prefix::Text(_)) | None => {}
    }
    let is_never_unknown = attribute.rule.as_ref().is_some_and(rules::is_plain_constant);
    if promises.is_empty() || is_never_unknown {
        return None;
    }
    Some(format!("Even while it is unknown, the plan knows that it {}.", list(&promises, "and")))
}
