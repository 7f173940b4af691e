//! Types, constraints and plan rules in plain words.

use codegen::model::{
    Attribute, Body, Fill, Kind, Known, Literal, Prefix, Renew, Replace, Rule, Shape, Type,
};

use crate::markdown::{code_span, prose};

pub fn type_name(ty: &Type) -> String {
    match ty {
        Type::Dynamic => "Dynamic".into(),
        Type::Bool => "Boolean".into(),
        Type::Number => "Number".into(),
        Type::String => "String".into(),
        Type::List(element) => format!("List of {}", type_name(element)),
        Type::Set(element) => format!("Set of {}", type_name(element)),
        Type::Map(element) => format!("Map of {}", type_name(element)),
        Type::Tuple(_) => "Tuple".into(),
        Type::Object(_) => "Object".into(),
    }
}

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// One sentence for each thing that the schema enforces about an attribute of `body`.
pub fn facts(attribute: &Attribute, body: &Body, kind: Kind) -> Vec<String> {
    let mut facts = Vec::new();
    if let Shape::Plain(declared) = &attribute.shape
        && ["Object", "Tuple"].iter().any(|shape| type_name(&declared.ty).ends_with(shape))
    {
        facts.push(format!("Its type is `{declared}`."));
    }
    facts.extend(
        attribute
            .default
            .iter()
            .map(|default| format!("Defaults to {}.", code_span(Literal(default)))),
    );
    let name = code_span(&attribute.name);
    for constraint in &attribute.constraints {
        facts.push(prose(&constraint.describe(&name, |text| code_span(text))));
    }
    if let Some(own) = &attribute.rule {
        facts.push(fill(&own.fill));
        facts.extend((kind == Kind::Resource).then(|| timing(own, body)));
    }
    facts.extend(promises(attribute, kind));
    facts.extend(attribute.replace.map(replacement).map(str::to_owned));
    let flags = [
        (
            attribute.starts_afresh,
            "Changing it makes the computed attributes start afresh, as at creation.",
        ),
        (attribute.stable, "Once set, it stays known through updates."),
        (
            attribute.write_only,
            "It is stored in no plan or state, and needs Terraform or OpenTofu 1.11 or later.",
        ),
    ];
    facts
        .extend(flags.into_iter().filter(|(applies, _)| *applies).map(|(_, fact)| fact.to_owned()));
    facts.extend(attribute.warning.iter().map(|warning| {
        format!(
            "While it is neither null nor `false`, each plan warns \"{}\".",
            prose(warning.summary)
        )
    }));
    facts.extend(attribute.renames.iter().map(|rename| {
        format!("Before schema version {} it was {}.", rename.in_version, code_span(rename.from))
    }));
    facts.extend(
        attribute.deprecated.iter().map(|advice| format!("**Deprecated.** {}", prose(advice))),
    );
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
fn promises(attribute: &Attribute, kind: Kind) -> Option<String> {
    let promise = attribute.promise.given(attribute.rule.as_ref(), &attribute.ty());
    let mut promises = Vec::new();
    if kind.has_prior_state() && promise.never_null {
        promises.push("is not null".to_owned());
    }
    match promise.prefix {
        Some(Prefix::Text(text)) => promises.push(format!("starts with {}", code_span(text))),
        Some(Prefix::Argument(name)) => promises.push(format!("starts with the value of `{name}`")),
        None => {}
    }
    if promises.is_empty() {
        return None;
    }
    Some(format!("Even while it is unknown, the plan knows that it {}.", list(promises, "and")))
}

fn fill(fill: &Fill) -> String {
    match fill {
        Fill::Copy(source) => format!("Holds a copy of `{source}`."),
        Fill::Latest(source) => format!("Holds the latest `{source}` that was not null."),
        Fill::First(source) => format!("Holds the first `{source}` that was not null."),
        Fill::Counter => "Starts at 1, and goes up by one each time it is renewed.".into(),
        Fill::Freeze(source) => {
            format!(
                "It is `true` once `{source}` has been checked for a change, which is an error."
            )
        }
        Fill::Previous(source) => {
            format!("Holds what `{source}` was before its last change, or null.")
        }
        Fill::Constant(value) => format!("Holds {}.", code_span(Literal(value))),
        Fill::RandomId => "Holds a random number.".into(),
        Fill::Token => {
            "Holds a UUID: a random one at first, then each derived from the last.".into()
        }
    }
}

/// When a rule renews its attribute, and when the new value is known.
fn timing(rule: &Rule, body: &Body) -> String {
    let renewal = match rule.renew {
        _ if rule.fill.remembers() => String::new(),
        Renew::Never => "Set at creation and then kept. ".into(),
        Renew::Always => "Renewed in every run. ".into(),
        Renew::OnChange(names) => {
            format!("Renewed when {} changes. ", list(names.iter().map(code_span), "or"))
        }
        Renew::While(flag) => format!("Renewed in every run in which `{flag}` is true. "),
    };
    let resets = body.attributes.iter().filter(|attribute| attribute.starts_afresh);
    let mut needed: std::collections::BTreeSet<&str> =
        resets.map(|attribute| attribute.name.as_str()).collect();
    needed.extend(rule.fill.source());
    needed.extend(rule.renew.conditions());
    let proviso = match needed.len() {
        0 => String::new(),
        count => {
            let verb = if count == 1 { "is" } else { "are" };
            format!(" if {} {verb} fully known", list(needed.into_iter().map(code_span), "and"))
        }
    };
    match (rule.known, &rule.fill, &rule.renew) {
        (Known::AfterApply, ..) | (_, Fill::Token, Renew::Never) => {
            format!("{renewal}A new value is known only after apply.")
        }
        (_, Fill::Token, _) => {
            format!("{renewal}The first is known after apply, later ones at plan{proviso}.")
        }
        _ => format!("{renewal}Known at plan{proviso}."),
    }
}
