//! Types, constraints and plan rules in plain words.

use codegen::model::{
    Attribute, Body, Bounds, Constraint, Fill, Kind, Known, Renew, Replace, Rule, Shape, Type,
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
    if let Shape::Plain(ty) = &attribute.shape
        && ["Object", "Tuple"].iter().any(|shape| type_name(ty).ends_with(shape))
    {
        facts.push(format!("Its type is `{ty}`."));
    }
    facts.extend(
        attribute.default.iter().map(|default| format!("Defaults to {}.", code_span(default))),
    );
    facts.extend(attribute.constraints.iter().map(constraint));
    if let Some(own) = &attribute.rule {
        facts.push(fill(&own.fill));
        facts.extend((kind == Kind::Resource).then(|| timing(own, body)));
    }
    let flags = [
        (attribute.replace == Some(Replace::OnChange), "Changing it forces replacement."),
        (
            attribute.replace == Some(Replace::UnlessNullsAdded),
            "Changing it forces replacement, unless the change only adds null entries.",
        ),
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
            prose(&warning.summary)
        )
    }));
    facts.extend(attribute.renames.iter().map(|rename| {
        format!("Before schema version {} it was {}.", rename.in_version, code_span(&rename.from))
    }));
    facts.extend(
        attribute.deprecated.iter().map(|advice| format!("**Deprecated.** {}", prose(advice))),
    );
    facts
}

fn constraint(constraint: &Constraint) -> String {
    match constraint {
        Constraint::OneOf(choices) => {
            format!("Must be {}.", list(choices.iter().map(code_span), "or"))
        }
        Constraint::Range(range) => {
            format!("Must be {}.", bounds(range, |end| end.to_plain_string()))
        }
        Constraint::Length(length) => {
            format!("Its length must be {}.", bounds(length, u32::to_string))
        }
        Constraint::Pattern(pattern) => format!("Must match {}.", code_span(pattern)),
        Constraint::ConflictsWith(other) => format!("Cannot be set together with `{other}`."),
        Constraint::Requires(other) => format!("Needs `{other}` to be set too."),
    }
}

fn bounds<T>(bounds: &Bounds<T>, spell: impl Fn(&T) -> String) -> String {
    let ends = [("at least", &bounds.min), ("at most", &bounds.max)];
    list(
        ends.into_iter()
            .filter_map(|(words, end)| Some(format!("{words} {}", spell(end.as_ref()?)))),
        "and",
    )
}

fn fill(fill: &Fill) -> String {
    match fill {
        Fill::Copy(source) => format!("Holds a copy of `{source}`."),
        Fill::Latest(source) => format!("Holds the latest `{source}` that was not null."),
        Fill::Previous(source) => {
            format!("Holds what `{source}` was before its last change, or null.")
        }
        Fill::Constant(value) => format!("Holds {}.", code_span(value)),
        Fill::RandomId => "Holds a random number.".into(),
        Fill::Token => {
            "Holds a UUID: a random one at first, then each derived from the last.".into()
        }
    }
}

/// When a rule renews its attribute, and when the new value is known.
fn timing(rule: &Rule, body: &Body) -> String {
    let (renewal, conditions) = match &rule.renew {
        _ if matches!(rule.fill, Fill::Latest(_) | Fill::Previous(_)) => (String::new(), &[][..]),
        Renew::Never => ("Set at creation and then kept. ".into(), &[][..]),
        Renew::Always => ("Renewed in every run. ".into(), &[][..]),
        Renew::OnChange(names) => (
            format!("Renewed when {} changes. ", list(names.iter().map(code_span), "or")),
            &names[..],
        ),
        Renew::While(flag) => (
            format!("Renewed in every run in which `{flag}` is true. "),
            std::slice::from_ref(flag),
        ),
    };
    let source = match &rule.fill {
        Fill::Copy(source) | Fill::Latest(source) | Fill::Previous(source) => Some(source),
        _ => None,
    };
    let resets = body
        .attributes
        .iter()
        .filter(|attribute| attribute.starts_afresh)
        .map(|attribute| &attribute.name);
    let needed: std::collections::BTreeSet<_> =
        source.into_iter().chain(conditions).chain(resets).collect();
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
