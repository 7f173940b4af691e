//! Any value can be checked against any constraint, and a constraint that implies another never
//! passes a value that the other refuses.
#![no_main]

use provider_runtime::wire::msgpack;
use schema_core::value::{Type, Value};
use schema_core::{Constraint, Format, Subject};

fn constraints() -> Vec<Constraint> {
    let mut constraints = vec![
        Constraint::Integer,
        Constraint::OneOf(vec![1.into(), 2.into()]),
        Constraint::OneOf(vec!["a".into()]),
        Constraint::Range { min: Some(0.into()), max: None },
        Constraint::Range { min: Some(1.into()), max: Some(2.into()) },
        Constraint::Length { min: Some(1), max: None },
        Constraint::Length { min: Some(2), max: Some(3) },
        Constraint::NoneOf(vec![1.into(), 2.into()]),
        Constraint::NoneOf(vec![1.into()]),
        Constraint::Unique,
        Constraint::Format(Format::JSON),
        Constraint::Format(Format::RFC3339),
        Constraint::Format(Format::DURATION),
        Constraint::Keys(Constraint::Pattern("^a+$").into()),
        Constraint::Pattern("^a+$"),
        Constraint::ExplainedPattern { pattern: "^a+$", message: "Only the letter a." },
    ];
    let on_elements = constraints.clone().into_iter().map(|each| Constraint::Elements(each.into()));
    constraints.extend(on_elements);
    constraints
}

fn check(value: &Value) {
    assert!(value.is_same_as(value));
    let subject = Subject::alone(value);
    let constraints = constraints();
    let (broken, passed): (Vec<_>, Vec<_>) =
        constraints.iter().partition(|constraint| constraint.is_broken_by(subject));
    // A constraint also passes what it cannot judge yet.
    if !value.is_fully_known() {
        return;
    }
    for passed in passed {
        assert!(!broken.iter().any(|broken| passed.implies(broken)), "{passed:?}");
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(value) = msgpack::decode(bytes, &Type::Dynamic) {
        check(&value);
    }
});
