use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{MAX_DEPTH, json, msgpack, type_json};
use crate::value::{Bound, Number, Refinements, Type, Value};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_type_round_trips(ty in any_type()) {
        prop_assert_eq!(type_json::decode(type_json::encode(&ty).as_bytes()), Ok(ty));
    }

    #[test]
    fn every_value_round_trips_through_msgpack((ty, value) in typed_value(true)) {
        for ty in [ty, Type::Dynamic] {
            let bytes = msgpack::encode(&value, &ty).unwrap();
            let decoded = msgpack::decode(&bytes, &ty).unwrap();
            prop_assert_eq!(&decoded, &value);
            prop_assert_eq!(msgpack::encode(&decoded, &ty).unwrap(), bytes);
        }
    }

    #[test]
    fn every_known_value_round_trips_through_state((ty, value) in typed_value(false)) {
        for ty in [ty, Type::Dynamic] {
            let stored = json::encode(&value, &ty).unwrap();
            prop_assert_eq!(&json::decode(stored.as_bytes(), &ty).unwrap(), &value);
        }
    }

    /// Feeds the decoders noise and damaged encodings. The latter get much further into a decoder.
    #[test]
    fn any_bytes_are_refused_or_read_as_a_sound_value(
        (ty, value) in typed_value(false),
        noise in vec(any::<u8>(), 0..40),
        damage in vec((any::<Index>(), any::<u8>()), 1..4),
    ) {
        let stored = json::encode(&value, &ty).unwrap().into_bytes();
        let mut inputs = vec![msgpack::encode(&value, &ty).unwrap(), stored, type_json::encode(&ty).into()];
        for (input, (at, byte)) in inputs.iter_mut().zip(damage.iter().cycle()) {
            *at.get_mut(input) = *byte;
        }
        for input in inputs.into_iter().chain([noise]) {
            _ = type_json::decode(&input);
            for value in [msgpack::decode(&input, &ty), json::decode(&input, &ty)].into_iter().flatten() {
                let bytes = msgpack::encode(&value, &ty).unwrap();
                prop_assert_eq!(msgpack::decode(&bytes, &ty), Ok(value));
            }
        }
    }
}

#[test]
fn numbers_are_equal_however_they_are_spelled() {
    let float = |float: f64| [&[0xcb][..], &float.to_be_bytes()].concat();
    for (wire, state) in [
        (float(0.1), "0.1"),
        (float(2f64.powi(64)), "18446744073709551616"),
        (b"\xa41.50".to_vec(), "15e-1"),
        (vec![100], "1E2"),
    ] {
        assert_eq!(
            msgpack::decode(&wire, &Type::Number),
            json::decode(state.as_bytes(), &Type::Number)
        );
    }
}

#[test]
fn a_number_too_long_to_write_out_is_refused() {
    for text in ["1e999999999", "1e-999999999", &"9".repeat(70_000)] {
        let error = json::decode(text.as_bytes(), &Type::Number).unwrap_err();
        assert!(error.problem.contains("65536 digits"), "{error}");
    }
}

#[test]
fn both_forms_stop_at_the_same_depth() {
    for (depth, fits) in [(MAX_DEPTH, true), (MAX_DEPTH + 1, false)] {
        let value = (0..depth).fold(Value::Bool(true), |inner, _| Value::object([("a", inner)]));
        let wire = msgpack::encode(&value, &Type::Dynamic).unwrap();
        let state = json::encode(&value, &Type::Dynamic).unwrap();
        assert_eq!(msgpack::decode(&wire, &Type::Dynamic).is_ok(), fits);
        assert_eq!(json::decode(state.as_bytes(), &Type::Dynamic).is_ok(), fits);
    }
}

#[test]
fn endless_nesting_is_refused() {
    let pairs = b"\x92\xc4\x09\"dynamic\"".repeat(100_000);
    assert!(msgpack::decode(&pairs, &Type::Dynamic).is_err());
    let lists = r#"["list","#.repeat(100_000) + r#""bool""# + &"]".repeat(100_000);
    assert!(type_json::decode(lists.as_bytes()).is_err());
}

#[test]
fn an_error_gives_the_path_and_not_the_value() {
    let ty = Type::object([("ports", Type::list(Type::Bool))]);
    let error = json::decode(br#"{"ports":[true,"secret"]}"#, &ty).unwrap_err();
    assert_eq!(format!("{}: {error}", error.path), ".ports[1]: expected a value of type bool");
}

#[test]
fn stored_strings_numbers_and_bools_convert_as_in_the_cli() {
    let number = |text| Some(Value::Number(Number::literal(text)));
    for (stored, ty, expected) in [
        ("1.50", Type::String, Some("1.50".into())),
        ("true", Type::String, Some("true".into())),
        ("[1]", Type::String, None),
        (r#""1.5""#, Type::Number, number("1.5")),
        (r#""one""#, Type::Number, None),
        ("true", Type::Number, None),
        (r#""true""#, Type::Bool, Some(true.into())),
        (r#""0""#, Type::Bool, Some(false.into())),
        (r#""True""#, Type::Bool, None),
        ("1", Type::Bool, None),
    ] {
        assert_eq!(json::decode(stored.as_bytes(), &ty).ok(), expected, "{stored} as {ty:?}");
    }
}

#[test]
fn refinements_too_long_for_the_cli_say_less() {
    let sent = |refinements: Refinements| {
        let unknown = Value::Unknown(Type::Dynamic, refinements.into());
        msgpack::decode(&msgpack::encode(&unknown, &Type::Dynamic).unwrap(), &Type::Dynamic)
    };
    let prefix =
        |letters| Refinements { prefix: Some("€".repeat(letters)), ..Default::default() };
    assert_eq!(sent(prefix(1_000)), Ok(Value::Unknown(Type::Dynamic, prefix(85).into())));

    let not_null = Refinements { is_null: Some(false), ..Default::default() };
    let min = Some(Bound { number: Number::literal("1e2000"), inclusive: true });
    let bounded = Refinements { min, ..not_null.clone() };
    assert_eq!(sent(bounded), Ok(Value::Unknown(Type::Dynamic, not_null.into())));
}

fn any_type() -> impl Strategy<Value = Type> {
    select(vec![Type::Dynamic, Type::Bool, Type::Number, Type::String]).prop_recursive(
        4,
        16,
        3,
        |inner| {
            prop_oneof![
                inner.clone().prop_map(Type::list),
                inner.clone().prop_map(Type::set),
                inner.clone().prop_map(Type::map),
                vec(inner.clone(), 0..3).prop_map(Type::tuple),
                btree_map(".{0,3}", inner, 0..3)
                    .prop_map(|attributes| Type::Object(attributes.into())),
            ]
        },
    )
}

fn typed_value(unknowns: bool) -> impl Strategy<Value = (Type, Value)> {
    any_type().prop_flat_map(move |ty| (Just(ty.clone()), value_of(&ty, unknowns, 2)))
}

/// Any value of that type. `dynamic_levels` bounds how often a dynamic place may hold a type with
/// dynamic places of its own.
fn value_of(ty: &Type, unknowns: bool, dynamic_levels: u8) -> BoxedStrategy<Value> {
    let inner = |ty: &Type| value_of(ty, unknowns, dynamic_levels);
    let known = match ty.clone() {
        Type::Dynamic if dynamic_levels == 0 => Just(Value::default()).boxed(),
        Type::Dynamic => {
            any_type().prop_flat_map(move |ty| value_of(&ty, unknowns, dynamic_levels - 1)).boxed()
        }
        Type::Bool => any::<bool>().prop_map(Value::Bool).boxed(),
        Type::Number => number().prop_map(Value::Number).boxed(),
        Type::String => any::<String>().prop_map(Value::String).boxed(),
        Type::List(ty) => vec(inner(&ty), 0..3)
            .prop_map(move |items| Value::list(Type::clone(&ty), items))
            .boxed(),
        Type::Set(ty) => {
            vec(inner(&ty), 0..3).prop_map(move |items| Value::set(Type::clone(&ty), items)).boxed()
        }
        Type::Map(ty) => btree_map(".{0,3}", inner(&ty), 0..3)
            .prop_map(move |entries| Value::Map(Type::clone(&ty), entries))
            .boxed(),
        Type::Tuple(types) => {
            types.iter().map(inner).collect::<Vec<_>>().prop_map(Value::Tuple).boxed()
        }
        Type::Object(types) => (types.values().map(inner).collect::<Vec<_>>())
            .prop_map(move |values| Value::Object(types.keys().cloned().zip(values).collect()))
            .boxed(),
    };
    let null = Just(Value::Null(ty.clone()));
    let ty = ty.clone();
    let unknown =
        refinements().prop_map(move |refinements| Value::Unknown(ty.clone(), refinements.into()));
    if unknowns {
        prop_oneof![6 => known, 1 => null, 1 => unknown].boxed()
    } else {
        prop_oneof![6 => known, 1 => null].boxed()
    }
}

fn number() -> impl Strategy<Value = Number> {
    prop_oneof![
        any::<i64>().prop_map(Number::from),
        any::<u64>().prop_map(Number::from),
        prop::num::f64::NORMAL.prop_map(|float| Number::from_f64(float).unwrap()),
        "-?[0-9]{1,90}(\\.[0-9]{1,90})?(e-?[0-9]{1,2})?".prop_map(|text| text.parse().unwrap()),
    ]
}

fn refinements() -> impl Strategy<Value = Refinements> {
    let bound = || {
        option::of(
            (number(), any::<bool>()).prop_map(|(number, inclusive)| Bound { number, inclusive }),
        )
    };
    let refined =
        (any::<(Option<bool>, Option<String>, Option<u64>, Option<u64>)>(), bound(), bound())
            .prop_map(|((is_null, prefix, min_length, max_length), min, max)| Refinements {
                is_null,
                prefix,
                min,
                max,
                min_length,
                max_length,
            });
    let possible = refined.prop_filter("an empty range", |known| !known.has_empty_range());
    prop_oneof![Just(Refinements::default()), possible]
}
