use proptest::prelude::*;
use provider_runtime::{Attr, Type, Typed, Value};

use super::memory::{Planned, Run};
use super::observe::Inputs;
use super::records::{Source, seal};
use super::{Marked, Secrets, explain, per_entry};
use crate::testing::{agrees, any_value, partly_unknown, seeded, strings, unknown_string};

fn list(texts: &str) -> Value {
    Value::list(Type::String, strings(&texts.split_whitespace().collect::<Vec<_>>()))
}

fn secret_parts(keys: &[&str]) -> Secrets {
    Secrets::of_parts(keys.iter().map(|key| (key.to_string(), Secrets::Whole)))
}

fn merged(now: Marked, before: Marked) -> Option<Marked> {
    per_entry::merge(&per_entry::known_entries(&now, None)?, &before)
}

fn merged_plainly(now: Value, before: Value) -> Option<Value> {
    Some(merged(Marked::plain(now), Marked::plain(before))?.value)
}

#[test]
fn a_list_keeps_what_vanished_in_its_place() {
    for (before, now, expected) in [
        ("a b c", "a ? c", "a b c"),
        ("a b c d", "a ? d", "a b c d"),
        ("a b", "? n", "a b n"),
        ("a", "a ? n", "a n"),
        ("a a", "a ?", "a a"),
    ] {
        assert_eq!(merged_plainly(list(now), list(before)), Some(list(expected)));
    }
}

#[test]
fn a_map_fills_its_unknown_entries_and_drops_the_keys_that_left() {
    let before = Value::map(Type::String, [("gone", "1".into()), ("held", "2".into())]);
    let now = [("held", unknown_string()), ("known", "3".into()), ("new", unknown_string())];
    let expected = Value::map(Type::String, [("held", "2".into()), ("known", "3".into())]);
    assert_eq!(merged_plainly(Value::map(Type::String, now), before), Some(expected));
}

#[test]
fn entries_of_other_types_never_share_a_collection() {
    let flags = Value::tuple([true.into()]);
    let tuple = Value::tuple([true.into(), "a".into()]);
    assert_eq!(merged_plainly(list("a ?"), flags.clone()), Some(tuple));
    assert_eq!(merged_plainly(Value::set(Type::String, strings(&["a", "?"])), flags), None);
    assert_eq!(merged_plainly(list("a ?"), Value::object([("k", true.into())])), None);
    assert_eq!(merged_plainly(list("a ?"), Value::object([])), Some(list("a")));
}

#[test]
fn a_secret_moves_with_its_entry() {
    let before = Marked { value: list("old"), secrets: Secrets::Whole };
    let now = Marked { value: list("? plain secret"), secrets: secret_parts(&["2"]) };
    let expected = Marked { value: list("old plain secret"), secrets: secret_parts(&["0", "2"]) };
    assert_eq!(merged(now, before.clone()), Some(expected));

    let set = Marked::plain(Value::set(Type::String, strings(&["a", "?"])));
    assert_eq!(merged(set, before).unwrap().secrets, Secrets::Whole);
}

#[test]
fn a_warning_names_no_key_inside_a_secret() {
    let inner = Value::object([("hunter2", unknown_string())]);
    let value = Value::object([("ids", list("a ?")), ("vault", inner)]);
    let said = explain::unknown_value(&Marked { value, secrets: secret_parts(&["vault"]) });
    assert!(
        said.starts_with("Unknown until apply: a sensitive part of value.vault, value.ids[1].")
    );

    let many = explain::unknown_value(&Marked::plain(list(&"? ".repeat(25))));
    assert!(many.contains("and 15 more."), "{many}");
}

#[test]
fn both_stored_forms_are_read() {
    let value = Value::object([("a", "x".into()), ("b", "y".into())]);
    for (has_secret, keys, secrets, stored) in [
        (false, "", Secrets::None, false.into()),
        (true, "", Secrets::Whole, true.into()),
        (true, "a", secret_parts(&["a"]), Value::object([("a", true.into())])),
    ] {
        let marked = Marked { value: value.clone(), secrets };
        let former = [
            ("value", value.clone()),
            ("has_secret", has_secret.into()),
            ("secret_keys", list(keys)),
        ];
        let current = Value::object([("value", value.clone()), ("sensitive", stored)]);
        assert_eq!(seal(marked.clone()), current);
        assert_eq!(Marked::from_value(current), Ok(marked.clone()));
        assert_eq!(Marked::from_value(Value::object(former)), Ok(marked));
    }
}

/// One run of the module: the value as each phase sees it, and its other inputs.
#[derive(Clone, Debug)]
struct Given {
    values: (Value, Value),
    turns_secret: bool,
    initial: Option<Value>,
    is_waiting: bool,
    per_entry: bool,
    is_put_off: bool,
    tolerates: bool,
}

impl Given {
    fn inputs(&self, is_plan: bool) -> Inputs {
        let (at_plan, at_apply) = self.values.clone();
        let secrets = if self.turns_secret && !is_plan { Secrets::Whole } else { Secrets::None };
        Inputs {
            value: Marked { value: if is_plan { at_plan } else { at_apply }, secrets },
            initial: self.initial.clone().map(Marked::plain),
            is_waiting: self.is_waiting,
            per_entry: self.per_entry,
            tolerate_depends_on: self.tolerates.into(),
            is_plan,
        }
    }

    fn plan(&self, remembered: Option<&Marked>, is_plan: bool) -> Planned {
        let inputs = self.inputs(is_plan);
        let pinned = match (self.is_put_off, is_plan) {
            (true, true) => Attr::unknown(),
            (true, false) => Attr::Known(inputs.snapshot()),
            (false, _) => Attr::Known(self.inputs(true).snapshot()),
        };
        Run { value: &inputs.value.value, facts: &inputs.facts(), pinned: &pinned, remembered }
            .plan()
    }
}

prop_compose! {
    fn any_run()(
        values in any_value().prop_flat_map(partly_unknown),
        initial in proptest::option::of(any_value()),
        [turns_secret, is_waiting, per_entry, is_put_off, tolerates] in prop::array::uniform5(prop::bool::weighted(0.3)),
    ) -> Given {
        Given { values, turns_secret, initial, is_waiting, per_entry, is_put_off, tolerates }
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn apply_repeats_the_plan_and_learns_what_it_sees(runs in prop::collection::vec(any_run(), 1..5)) {
        let mut remembered: Option<Marked> = None;
        for given in runs {
            prop_assert!(seal(given.inputs(true).snapshot()).is_fully_known());
            let planned = given.plan(remembered.as_ref(), true);
            if matches!(planned.source, Source::Nothing | Source::PutOff) {
                continue;
            }
            let applied = given.plan(remembered.as_ref(), false);
            prop_assert_eq!(planned.source, applied.source);
            prop_assert_eq!(&planned.stand_in, &applied.stand_in);
            prop_assert!(agrees(&planned.pending.into_value(&Type::Bool), &applied.pending.into_value(&Type::Bool)));

            if !given.is_waiting {
                remembered = Some(given.inputs(false).value);
            }
            prop_assert_eq!(applied.remembered.known(), remembered.as_ref());
        }
    }
}
