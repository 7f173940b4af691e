use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use super::{Attr, Typed};
use crate::value::{Bound, Number, Refinements, Type, Value};

#[test]
fn plain_rust_values_convert() {
    let text: [Attr<String>; 3] = ["a".into(), Some("a".to_owned()).into(), None.into()];
    assert_eq!(text, [Attr::Known("a".to_owned()), Attr::Known("a".to_owned()), Attr::Null]);
    assert!(text[2].is_null() && !text[0].is_null() && !Attr::<bool>::unknown().is_null());
    let numbers: [Attr<Number>; 2] = [3.into(), "abc".len().into()];
    assert_eq!(numbers, ["3", "3"].map(|text| Attr::Known(Number::literal(text))));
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
fn a_missing_value_is_named_by_its_whole_path_and_never_by_another() {
    let list: Vec<Attr<bool>> = vec![Attr::Null, true.into(), Attr::unknown()];
    let map = BTreeMap::from([("k".to_owned(), Attr::Known(list))]);
    let error = map["k"].get().unwrap()[2].get().unwrap_err();

    let named = error.clone().locate_in(&map);
    assert!(named.detail.starts_with(r#"`["k"][2]` is unknown"#), "{named:?}");
    assert!(named.detail.contains(file!()), "{named:?}");
    assert_eq!(named.path.to_string(), r#"["k"][2]"#);
    assert_eq!(error.clone().locate_in(&map.clone()), error);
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
