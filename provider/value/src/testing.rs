//! Values for unit and property tests.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use provider_runtime::value::Object;
use provider_runtime::{Number, Type, Value};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn unknown_string() -> Value {
    Value::unknown(Type::String)
}

/// Strings as values, where `"?"` stands for an unknown.
pub fn strings(texts: &[&str]) -> Vec<Value> {
    texts
        .iter()
        .map(|text| if *text == "?" { unknown_string() } else { Value::from(*text) })
        .collect()
}

/// A value out of few, so that two are often equal.
pub fn any_value() -> impl Strategy<Value = Value> {
    let list = |texts: &[&str]| Value::list(Type::String, strings(texts));
    select(vec![
        Value::Null(Type::String),
        "1".into(),
        Number::from(1_i64).into(),
        list(&[]),
        list(&["a", "b"]),
        Value::tuple(strings(&["a", "b"])),
        Value::set(Type::String, strings(&["a", "b"])),
        Value::set(Type::String, strings(&["a"])),
        Value::map(Type::String, [("a", "x".into()), ("b", "y".into())]),
        Value::object([("a", "x".into()), ("b", "y".into())]),
        Value::object([("a", list(&["a", "b"])), ("c", true.into())]),
    ])
}

/// A value as a plan may see it, with the value itself.
pub fn partly_unknown(value: Value) -> impl Strategy<Value = (Value, Value)> {
    prop::collection::vec(prop::bool::weighted(0.3), 8)
        .prop_map(move |choices| (hide(&value, &mut choices.into_iter()), value.clone()))
}

fn hide(value: &Value, choices: &mut impl Iterator<Item = bool>) -> Value {
    if choices.next() == Some(true) {
        return Value::unknown(value.ty());
    }
    let parts: Vec<Value> = value.children().map(|(_, part)| hide(part, choices)).collect();
    let keyed = |entries: &Object| entries.keys().cloned().zip(parts.clone()).collect();
    match value {
        Value::Map(element, entries) => Value::Map(element.clone(), keyed(entries)),
        Value::Object(entries) => Value::Object(keyed(entries)),
        Value::List(element, _) => Value::list(element.clone(), parts),
        Value::Set(element, _) => Value::set(element.clone(), parts),
        Value::Tuple(_) => Value::Tuple(parts),
        other => other.clone(),
    }
}

/// Whether the CLI would accept `applied` where it had planned `planned`.
pub fn agrees(planned: &Value, applied: &Value) -> bool {
    if planned.ty() != applied.ty() {
        return false;
    }
    match planned {
        _ if planned.is_fully_known() => planned == applied,
        Value::Unknown(_, refinements) => {
            let length = applied.children().count() as u64;
            refinements.is_null.is_none_or(|is_null| is_null == applied.is_null())
                && refinements.min_length.is_none_or(|min| min <= length)
                && refinements.max_length.is_none_or(|max| length <= max)
        }
        Value::Set(_, elements) => applied.children().count() <= elements.len(),
        _ => {
            planned.children().count() == applied.children().count()
                && planned
                    .children()
                    .zip(applied.children())
                    .all(|((step, a), (same_step, b))| step == same_step && agrees(a, b))
        }
    }
}
