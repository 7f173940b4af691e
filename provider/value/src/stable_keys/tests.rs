use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use provider_runtime::{Attr, Number, Resource, TestContext, Type, Value};

use super::digest;
use crate::generated::provider::ProviderConfig;
use crate::generated::resource_stable_keys::StableKeys;
use crate::testing::{seeded, strings};

/// An element of one run. Here its text serves as its digest.
#[derive(Clone, Copy, Debug)]
struct Given {
    text: &'static str,
    is_known_at_plan: bool,
}

/// `"a ?b"` is `a`, and an unknown that turns out to be `b`.
fn given(run: &'static str) -> Vec<Given> {
    let parse = |word: &'static str| Given {
        text: word.trim_start_matches('?'),
        is_known_at_plan: !word.starts_with('?'),
    };
    run.split_whitespace().map(parse).collect()
}

fn plan(prior: Option<&StableKeys>, run: &[Given], by_value: bool, at_apply: bool) -> StableKeys {
    let mut digests = Vec::new();
    let mut unknown_at_plan = Vec::new();
    let mut preferred_keys = BTreeMap::new();
    for (position, element) in run.iter().enumerate() {
        let text = Attr::Known(element.text.to_owned());
        if !element.is_known_at_plan {
            unknown_at_plan.push(Attr::Known(Number::from(position as u64)));
        } else if by_value {
            preferred_keys.insert(position.to_string(), text.clone());
        }
        digests.push(if element.is_known_at_plan || at_apply { text } else { Attr::unknown() });
    }
    let config = StableKeys {
        digests: Attr::Known(digests),
        unknown_at_plan: Attr::Known(unknown_at_plan),
        preferred_keys: Attr::Known(preferred_keys),
        ..StableKeys::default()
    };
    let mut planned = config.clone();
    let mut test = TestContext::new(ProviderConfig::default()).unwrap();
    planned.plan(&config, prior, &mut test.context()).unwrap();
    planned
}

fn keys_of(state: &StableKeys) -> Vec<&str> {
    state.keys.get().unwrap().iter().map(|key| key.get().unwrap().as_str()).collect()
}

fn keys_after(runs: &[&'static str], by_value: bool) -> String {
    let mut state = None;
    for run in runs {
        state = Some(plan(state.as_ref(), &given(run), by_value, true));
    }
    keys_of(&state.unwrap()).join(" ")
}

#[test]
fn known_elements_keep_their_keys() {
    assert_eq!(keys_after(&["?a ?b c"], false), "0 1 2");
    assert_eq!(keys_after(&["a b c", "c x a b"], false), "2 3 0 1");
    assert_eq!(keys_after(&["a b c", "a c", "a c ?d"], false), "0 2 1");
    assert_eq!(keys_after(&["a a", "?b a"], false), "0 1");
}

#[test]
fn a_replacement_takes_the_key_of_the_element_in_its_place() {
    assert_eq!(keys_after(&["a b c d e", "a c ?x e"], false), "0 2 3 4");
    assert_eq!(keys_after(&["a b c d e", "a ?x c e"], false), "0 1 2 4");
    assert_eq!(keys_after(&["a b c", "b c ?x"], false), "1 2 0");
    assert_eq!(keys_after(&["a b", "b a", "x y"], false), "1 0");
}

#[test]
fn a_preferred_key_goes_to_an_element_that_has_none() {
    assert_eq!(keys_after(&["a a ?b 0"], true), "a 1 2 0");
    assert_eq!(keys_after(&["a b", "a ?x", "a x b"], true), "a b 0");
    assert_eq!(keys_after(&["a b", "a c"], true), "a c");
}

#[test]
fn only_a_replacement_in_place_is_no_guess() {
    for (before, now, by_value, is_guess) in [
        ("a b", "a ?x", false, false),
        ("a b", "?x ?y", false, false),
        ("a b c d e", "a c ?x e", false, false),
        ("a b", "?x a ?y b", false, false),
        ("a b c", "a ?x c ?y", false, false),
        ("a b", "x", false, false),
        ("a b", "?x", false, true),
        ("a", "?x ?y", false, true),
        ("a", "x ?y", false, true),
        ("a b c", "b c ?x", false, true),
        ("a b", "b x ?y", false, true),
        ("a b", "x ?y", true, true),
    ] {
        let prior = plan(None, &given(before), by_value, true);
        let planned = plan(Some(&prior), &given(now), by_value, false);
        assert_eq!(planned.guessed, is_guess.into(), "{before} to {now}");
    }
}

#[test]
fn a_stored_digest_stays_the_same() {
    let element = Value::object([
        ("ids", Value::tuple(strings(&["a"]))),
        ("none", Value::default()),
        ("on", true.into()),
        ("size", Number::literal("1.5").into()),
    ]);
    assert_eq!(digest(&element).unwrap(), "5faff556f1b90e671467a788e8f23fba");
}

#[test]
fn a_digest_tells_values_apart_and_ignores_types() {
    let tuple = |texts| digest(&Value::tuple(strings(texts)));
    assert_ne!(tuple(&["ab", "c"]), tuple(&["a", "bc"]));
    assert_ne!(digest(&"1".into()), digest(&Number::literal("1").into()));
    assert_eq!(tuple(&["a"]), digest(&Value::list(Type::String, strings(&["a"]))));
    assert_eq!(tuple(&["a", "?"]), None);
}

fn any_run() -> impl Strategy<Value = (Vec<Given>, bool)> {
    let element = (select(&["a", "b", "c", "d", "0", "1"][..]), prop::bool::weighted(0.7))
        .prop_map(|(text, is_known_at_plan)| Given { text, is_known_at_plan });
    (prop::collection::vec(element, 0..7), any::<bool>())
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn apply_repeats_the_plan_and_no_known_element_changes_its_key(
        runs in prop::collection::vec(any_run(), 1..5),
    ) {
        let mut prior: Option<StableKeys> = None;
        let mut held: Vec<(&str, String)> = Vec::new();
        for (run, by_value) in runs {
            let planned = plan(prior.as_ref(), &run, by_value, false);
            let applied = plan(prior.as_ref(), &run, by_value, true);
            prop_assert_eq!(&StableKeys { digests: applied.digests.clone(), ..planned }, &applied);

            let keys = keys_of(&applied);
            prop_assert_eq!(keys.iter().collect::<BTreeSet<_>>().len(), run.len());
            for text in run.iter().map(|element| element.text) {
                let before: BTreeSet<&str> =
                    held.iter().filter(|(it, _)| *it == text).map(|(_, key)| key.as_str()).collect();
                let now: BTreeSet<&str> = (run.iter().zip(&keys))
                    .filter(|(it, _)| it.text == text && it.is_known_at_plan)
                    .map(|(_, key)| *key)
                    .collect();
                prop_assert!(now.is_subset(&before) || before.is_subset(&now), "{before:?} {now:?}");
            }

            let settled: Vec<_> = run.iter().map(|it| Given { is_known_at_plan: true, ..*it }).collect();
            prop_assert_eq!(&plan(Some(&applied), &settled, by_value, false), &applied);
            held = run.iter().zip(keys).map(|(it, key)| (it.text, key.to_owned())).collect();
            prior = Some(applied);
        }
    }
}
