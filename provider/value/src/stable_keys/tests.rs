use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use provider_runtime::{Attr, Number, Resource, TestContext, Type, Value};

use super::assign::{Element, Slot, Vacated, assign};
use super::digest::digest;
use super::lists;
use crate::generated::provider::ProviderConfig;
use crate::generated::resource_stable_keys::StableKeys;
use crate::testing::{seeded, strings};

/// An element of one run. Here its text serves as its digest.
#[derive(Clone, Copy, Debug)]
struct Given {
    text: &'static str,
    is_known_at_plan: bool,
}

/// Parses the elements of a run: `"a ?b"` is `a`, and an unknown that turns out to be `b`.
fn given(run: &'static str) -> Vec<Given> {
    let parse = |word: &'static str| Given {
        text: word.trim_start_matches('?'),
        is_known_at_plan: !word.starts_with('?'),
    };
    run.split_whitespace().map(parse).collect()
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    strict: bool,
    by_value: bool,
}

const STRICT: Settings = Settings { strict: true, by_value: false };
const GUESSING: Settings = Settings { strict: false, by_value: false };

fn plan(prior: Option<&StableKeys>, run: &[Given], settings: Settings) -> StableKeys {
    let mut digests_at_plan = Vec::new();
    let mut preferred_keys = BTreeMap::new();
    for (position, element) in run.iter().enumerate() {
        digests_at_plan.push(element.is_known_at_plan.then(|| element.text.to_owned()));
        if element.is_known_at_plan && settings.by_value {
            preferred_keys.insert(position.to_string(), element.text.into());
        }
    }
    let config = StableKeys {
        digests: run.iter().map(|it| it.text).collect::<Vec<_>>().join(" ").into(),
        digests_at_plan: lists::join_digests(&digests_at_plan).into(),
        preferred_keys: Attr::Known(preferred_keys),
        strict: settings.strict.into(),
        ..StableKeys::default()
    };
    let mut planned = config.clone();
    let mut test = TestContext::new(ProviderConfig::default()).unwrap();
    planned.plan(&config, prior, &mut test.context()).unwrap();
    planned
}

fn keys_of(state: &StableKeys) -> Vec<String> {
    lists::split_keys(state.keys.get().unwrap()).unwrap()
}

/// The keys after the last run, or `"refused"`.
fn keys_after(runs: &[&'static str], settings: Settings) -> String {
    let mut state = None;
    for run in runs {
        let planned = plan(state.as_ref(), &given(run), settings);
        if planned.refusal != "".into() {
            return "refused".to_owned();
        }
        state = Some(planned);
    }
    keys_of(&state.unwrap()).join(" ")
}

#[test]
fn known_elements_keep_their_keys_and_no_number_comes_back() {
    for settings in [STRICT, GUESSING] {
        assert_eq!(keys_after(&["?a ?b c"], settings), "0 1 2");
        assert_eq!(keys_after(&["a b c", "c x a b"], settings), "2 3 0 1");
        assert_eq!(keys_after(&["a b c", "a b", "a b ?d"], settings), "0 1 3");
    }
}

#[test]
fn a_known_newcomer_gets_a_fresh_key() {
    assert_eq!(keys_after(&["a b", "x"], STRICT), "2");
    assert_eq!(keys_after(&["a b", "a x"], STRICT), "0 2");
}

#[test]
fn an_unknown_beside_an_element_that_has_gone_is_refused() {
    for now in ["?x", "a ?x", "?x ?y", "b ?x", "a x ?y"] {
        assert_eq!(keys_after(&["a b", now], STRICT), "refused", "{now}");
    }
}

#[test]
fn a_guess_gives_the_key_of_the_element_in_that_place() {
    assert_eq!(keys_after(&["a b c d e", "a c ?x e"], GUESSING), "0 2 3 4");
    assert_eq!(keys_after(&["a b c d e", "a ?x c e"], GUESSING), "0 1 2 4");
    assert_eq!(keys_after(&["a b c", "b c ?x"], GUESSING), "1 2 0");
    assert_eq!(keys_after(&["a b", "b a", "x y"], GUESSING), "1 0");
    assert_eq!(keys_after(&["a a", "?b a"], GUESSING), "0 1");
}

#[test]
fn a_preferred_key_goes_to_an_element_that_has_none() {
    let by_value = |settings| Settings { by_value: true, ..settings };
    assert_eq!(keys_after(&["a a ?b 0"], by_value(STRICT)), "a 1 2 0");
    assert_eq!(keys_after(&["a b", "a c"], by_value(STRICT)), "a c");
    assert_eq!(keys_after(&["?a", "0"], by_value(STRICT)), "1");
    assert_eq!(keys_after(&["a b", "a ?x", "a x b"], by_value(GUESSING)), "a b 0");
}

#[test]
fn a_guess_warns_unless_it_is_a_replacement_in_place() {
    for (before, now, warns) in [
        ("a b", "a ?", false),
        ("a b", "? ?", false),
        ("a b c d e", "a c ? e", false),
        ("a b", "? a ? b", false),
        ("a b c", "a ? c ?", false),
        ("a b", "x", false),
        ("a b", "?", true),
        ("a", "? ?", true),
        ("a", "x ?", true),
        ("a b c", "b c ?", true),
        ("a b", "b x ?", true),
    ] {
        let slots: Vec<_> =
            before.split(' ').map(|text| Slot { digest: text, key: text }).collect();
        let elements: Vec<_> = lists::split_digests(now)
            .map(|digest| Element { digest, preferred_key: None })
            .collect();
        let assigned = assign(&slots, 0, &elements, Vacated::IsPassedOn);
        assert_eq!(assigned.doubt.is_some(), warns, "{before} to {now}");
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

fn any_run() -> impl Strategy<Value = (Vec<Given>, Settings)> {
    let element = (select(&["a", "b", "c", "d", "0", "1"][..]), prop::bool::weighted(0.7))
        .prop_map(|(text, is_known_at_plan)| Given { text, is_known_at_plan });
    let settings = any::<[bool; 2]>().prop_map(|[strict, by_value]| Settings { strict, by_value });
    (prop::collection::vec(element, 0..7), settings)
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn no_known_element_changes_its_key_and_no_strict_key_its_element(
        runs in prop::collection::vec(any_run(), 1..5),
    ) {
        let mut prior: Option<StableKeys> = None;
        let mut held: BTreeMap<String, &str> = BTreeMap::new();
        for (run, settings) in runs {
            let applied = plan(prior.as_ref(), &run, settings);
            if applied.refusal != "".into() {
                prop_assert!(settings.strict && run.iter().any(|it| !it.is_known_at_plan));
                continue;
            }

            let keys = keys_of(&applied);
            prop_assert_eq!(keys.iter().collect::<BTreeSet<_>>().len(), run.len());
            for (element, key) in run.iter().zip(&keys) {
                let is_passed_on = held.get(key).is_some_and(|text| *text != element.text);
                prop_assert!(!(settings.strict && is_passed_on), "{key} of {held:?}");

                let before: BTreeSet<&String> =
                    held.keys().filter(|key| held[*key] == element.text).collect();
                let now: BTreeSet<&String> = (run.iter().zip(&keys))
                    .filter(|(it, _)| it.text == element.text && it.is_known_at_plan)
                    .map(|(_, key)| key)
                    .collect();
                prop_assert!(now.is_subset(&before) || before.is_subset(&now), "{before:?} {now:?}");
            }

            let settled: Vec<_> = run.iter().map(|it| Given { is_known_at_plan: true, ..*it }).collect();
            prop_assert_eq!(&plan(Some(&applied), &settled, settings), &applied);
            held = keys.into_iter().zip(run.iter().map(|it| it.text)).collect();
            prior = Some(applied);
        }
    }
}
