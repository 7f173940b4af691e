use std::collections::BTreeSet;

use proptest::prelude::*;
use provider_runtime::value::{Bound, Refinements};
use provider_runtime::{Attr, Number, Type, Value};

use super::contradiction::{Contradiction, WAY_OUT};
use super::*;
use crate::testing::{agrees, any_value, partly_unknown, seeded, strings, unknown_string};

fn refined(ty: Type, refinements: Refinements) -> Value {
    Value::Unknown(ty, Box::new(refinements))
}

fn prefixed(prefix: &str) -> Refinements {
    Refinements { prefix: Some(prefix.into()), ..Refinements::default() }
}

fn between(ty: Type, min: u64, max: Option<u64>) -> Value {
    let refinements = Refinements {
        is_null: Some(false),
        min_length: Some(min),
        max_length: max,
        ..Refinements::default()
    };
    refined(ty, refinements)
}

fn message<T: std::fmt::Debug>(outcome: Result<T, Contradiction>) -> String {
    let detail = outcome.unwrap_err().in_function("f").detail;
    detail.strip_suffix(WAY_OUT).unwrap().trim_end().to_owned()
}

fn names(keys: &[&str]) -> BTreeSet<String> {
    keys.iter().map(|key| key.to_string()).collect()
}

#[test]
fn not_null_adds_to_earlier_refinements() {
    let both = Refinements { is_null: Some(false), ..prefixed("a") };
    assert_eq!(not_null(refined(Type::String, prefixed("a"))), Ok(refined(Type::String, both)));
    assert_eq!(not_null(Value::unknown(Type::Dynamic)), Ok(Value::unknown(Type::Dynamic)));
    assert_eq!(message(not_null(Value::Null(Type::String))), "value is null.");
}

#[test]
fn the_longer_prefix_stays() {
    let unknown = |text: &str| Attr::<String>::Unknown(Box::new(prefixed(text)));
    assert_eq!(prefix(unknown("arn:"), "arn:aws"), Ok(unknown("arn:aws")));
    assert_eq!(prefix(unknown("arn:"), "a"), Ok(unknown("arn:")));
    assert_eq!(prefix(Attr::unknown(), ""), Ok(Attr::unknown()));
    assert_eq!(prefix(Attr::unknown(), &"€".repeat(500)), Ok(unknown(&"€".repeat(85))));
    assert_eq!(prefix(Attr::Null, "a"), Ok(Attr::Null));
    assert!(prefix(unknown("arn:"), "vpc-").is_err());
    assert!(prefix(Attr::Known("vp".to_owned()), "vpc-").is_err());
}

#[test]
fn length_bounds_only_narrow() {
    let list = Type::list(Type::String);
    let at_least_two = LengthBounds { min: 2, max: None };
    assert_eq!(
        length(between(list.clone(), 1, Some(5)), at_least_two),
        Ok(between(list.clone(), 2, Some(5)))
    );
    assert_eq!(
        message(length(between(list.clone(), 0, Some(1)), at_least_two)),
        "value has fewer elements than assumed."
    );
    assert_eq!(
        message(length(between(list, 3, None), LengthBounds::exactly(2))),
        "value has more elements than assumed."
    );
    assert_eq!(
        message(length("ab".into(), at_least_two)),
        "value is of type string, not a list, set or map."
    );
}

#[test]
fn the_unknowns_of_a_set_may_merge() {
    let set = Value::set(Type::String, ["a".into(), unknown_string()]);
    assert_eq!(length(set.clone(), LengthBounds { min: 1, max: None }), Ok(set.clone()));
    assert_eq!(length(set.clone(), LengthBounds::exactly(2)), Ok(between(set.ty(), 2, Some(2))));
    assert!(length(set.clone(), LengthBounds::exactly(0)).is_err());
    assert!(length(set, LengthBounds::exactly(3)).is_err());
}

#[test]
fn keys_say_how_they_differ_and_name_none() {
    let map = Value::map(Type::String, [("a", "secret".into())]);
    assert_eq!(
        message(keys(map.clone(), &names(&["a", "b"]))),
        "value lacks assumed key number 2, counted in sorted order."
    );
    assert_eq!(
        message(keys(map.clone(), &names(&[]))),
        "value has a key that is not among the assumed ones."
    );
    assert!(keys(between(map.ty(), 2, None), &names(&["a"])).is_err());
    assert_eq!(
        keys(Value::unknown(map.ty()), &names(&["a"])),
        Ok(Value::map(Type::String, [("a", unknown_string())]))
    );
}

#[test]
fn equal_gives_the_type_of_the_value() {
    let literal = Value::tuple(["a".into(), Number::from(1_i64).into(), "a".into()]);
    let list = Value::list(Type::String, strings(&["a", "1", "a"]));
    let set = Value::set(Type::String, strings(&["a", "1"]));
    assert_eq!(equal(Value::unknown(list.ty()), &literal), Ok(list));
    assert_eq!(equal(Value::unknown(set.ty()), &literal), Ok(set));
    assert_eq!(equal(Value::unknown(Type::Bool), &"true".into()), Ok(true.into()));
    assert_eq!(equal(Value::unknown(Type::Dynamic), &literal), Ok(literal.clone()));

    let any = Value::unknown(Type::Dynamic);
    let of_any_type = Value::unknown(Type::list(Type::Dynamic));
    assert_eq!(equal(of_any_type, &literal), Ok(Value::List(Type::Dynamic, vec![any; 3])));
}

#[test]
fn a_bare_literal_of_numbers_does_not_type_a_collection() {
    let numbers = [Value::from(1), Value::from(2)];
    let untyped = Value::unknown(Type::list(Type::Dynamic));
    let two_unknowns = Value::List(Type::Dynamic, vec![Value::unknown(Type::Dynamic); 2]);
    assert_eq!(equal(untyped.clone(), &Value::tuple(numbers.clone())), Ok(two_unknowns));
    let typed = Value::list(Type::Number, numbers);
    assert_eq!(equal(untyped, &typed), Ok(typed));
}

#[test]
fn an_expected_set_converts_to_a_list_in_the_clis_order() {
    let set = Value::set(Type::Number, [10.into(), 9.into()]);
    let list = Value::list(Type::String, strings(&["9", "10"]));
    assert_eq!(equal(Value::unknown(list.ty()), &set), Ok(list.clone()));
    assert_eq!(equal(list.clone(), &set), Ok(list.clone()));
    assert!(equal(Value::list(Type::String, strings(&["10", "9"])), &set).is_err());
    let open = Value::set(Type::String, [unknown_string(), unknown_string()]);
    assert_eq!(equal(Value::unknown(list.ty()), &open), Ok(Value::unknown(list.ty())));
}

#[test]
fn equal_fails_as_soon_as_it_can() {
    let nested =
        |first: &str, second| Value::object([("ids", Value::tuple([first.into(), second]))]);
    assert_eq!(
        message(equal(nested("a", unknown_string()), &nested("b", "c".into()))),
        "value[*][0] is not the expected value."
    );
    assert!(equal(refined(Type::String, prefixed("arn:")), &"vpc-1".into()).is_err());
    assert!(equal(between(Type::list(Type::String), 1, None), &Value::tuple([])).is_err());
    assert!(equal(not_null(unknown_string()).unwrap(), &Value::default()).is_err());

    let zero = Number::from(0_i64);
    let min = Some(Bound { number: zero.clone(), inclusive: false });
    let positive = refined(Type::Number, Refinements { min, ..Refinements::default() });
    assert!(equal(positive, &zero.into()).is_err());
    assert_eq!(
        message(equal(Value::list(Type::String, []), &"a".into())),
        "value is of type list, to which the expected string does not convert."
    );
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn apply_returns_the_value_and_keeps_what_the_plan_said(
        (at_plan, at_apply) in any_value().prop_flat_map(partly_unknown),
        other in any_value(),
        min in 0..3_u64,
        extra in proptest::option::of(0..2_u64),
    ) {
        let bounds = LengthBounds { min, max: extra.map(|extra| min + extra) };
        let assumptions: [&dyn Fn(Value) -> Result<Value, Contradiction>; 5] = [
            &not_null,
            &|value| length(value, bounds),
            &|value| keys(value, &names(&["a", "b"])),
            &|value| equal(value, &at_apply),
            &|value| equal(value, &other),
        ];
        prop_assert!(equal(at_apply.clone(), &at_apply).is_ok());
        for assume in assumptions {
            if let Ok(applied) = assume(at_apply.clone()) {
                prop_assert_eq!(&applied, &at_apply);
                let planned = assume(at_plan.clone());
                prop_assert!(matches!(&planned, Ok(planned) if agrees(planned, &applied)), "{planned:?}");
            }
        }
    }
}
