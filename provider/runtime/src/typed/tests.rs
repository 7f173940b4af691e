use std::ops::Bound::{Excluded, Unbounded};

use super::{Attr, Typed};
use crate::diagnostic::{Absence, Candidates};
use crate::value::{Bound, Number, Refinements, Type, Value};

#[test]
fn plain_rust_values_convert() {
    let text: [Attr<String>; 3] = ["a".into(), Some("a".to_owned()).into(), None.into()];
    assert_eq!(text, [Attr::Known("a".to_owned()), Attr::Known("a".to_owned()), Attr::Null]);
    assert!(text[2].is_null() && !text[0].is_null() && !Attr::<bool>::unknown().is_null());
    let numbers: [Attr<Number>; 2] = [3.into(), "abc".len().into()];
    assert_eq!(numbers, ["3", "3"].map(|text| Attr::Known(Number::literal(text))));
    let integers: [Attr<i64>; 2] = [i32::MIN.into(), u32::MAX.into()];
    assert_eq!(integers, [Attr::Known(-(1 << 31)), Attr::Known((1 << 32) - 1)]);
    let floats: [Attr<Number>; 2] = [0.1.into(), f64::NAN.into()];
    assert_eq!(floats, [Attr::Known(Number::literal("0.1")), Attr::Null]);
}

#[test]
fn an_empty_range_or_length_is_never_sent() {
    let is_sent = |value: Value| crate::wire::msgpack::encode(&value, &value.ty()).is_ok();
    for (from, below, has_room) in [(0, 0, false), (2, 2, false), (3, 1, false), (2, 3, true)] {
        let mut number = Attr::<i64>::unknown();
        number.refine().range(from..below);
        assert_eq!(is_sent(number.into_value(&Type::Number)), has_room);
        let mut list = Attr::<Vec<Attr<bool>>>::unknown();
        list.refine().length(from as usize..below as usize);
        assert_eq!(is_sent(list.into_value(&Type::list(Type::Bool))), has_room);
    }
}

#[test]
fn an_integer_is_whole_and_fits_or_is_refused() {
    let read = |text| Attr::<i64>::from_value(Value::Number(Number::literal(text)));
    assert_eq!(read("-9223372036854775808"), Ok(i64::MIN.into()));
    for text in ["9223372036854775808", "0.5"] {
        assert!(read(text).unwrap_err().detail.contains("whole number"));
    }
    assert_eq!(7.into_value(&Type::Number), Value::Number(Number::literal("7")));
}

#[test]
fn a_missing_value_is_named_if_it_is_the_only_one_and_listed_otherwise() {
    let explained = |attributes: &[(&'static str, Value)]| {
        let error = Attr::<bool>::Null.get().unwrap_err();
        Candidates::of(&Value::object(attributes.to_vec()), Absence::Null).add_to(error)
    };
    let [null, unknown] = [("a", Value::default()), ("b", Value::unknown(Type::Bool))];
    let named = explained(&[null.clone(), unknown]);
    assert!(
        named.detail.contains(file!()) && named.detail.ends_with("only `a` is null."),
        "{named:?}"
    );
    assert_eq!(named.path, "a".into());

    let listed = explained(&[null, ("c", Value::map(Type::Bool, [("secret", Value::default())]))]);
    assert!(listed.detail.ends_with("these are null: `a`, a part of `c`."), "{listed:?}");
    assert!(listed.path.steps().is_empty());
}

#[test]
fn refinements_add_up_and_leave_known_values_alone() {
    let mut number = Attr::<i64>::unknown();
    number.refine().not_null().range(..10);
    number.refine().range(1..);
    let bound = |text, inclusive| Some(Bound { number: Number::literal(text), inclusive });
    let expected = Refinements {
        is_null: Some(false),
        min: bound("1", true),
        max: bound("10", false),
        ..Refinements::default()
    };
    assert_eq!(number, Attr::Unknown(expected.into()));

    let mut list = Attr::<Vec<Attr<bool>>>::unknown();
    list.refine().length(..4).length((Excluded(1), Unbounded));
    let expected =
        Refinements { min_length: Some(2), max_length: Some(3), ..Refinements::default() };
    assert_eq!(list, Attr::Unknown(expected.into()));

    let mut known: Attr<String> = "a".into();
    known.refine().prefix("b");
    assert_eq!(known, "a".into());
}
