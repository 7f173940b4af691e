//! Entries, secrets and the stored form, each on its own.

use provider_runtime::{Type, Value};

use crate::last_known::records::{from_text, to_text};
use crate::last_known::{Marked, Secrets, explain, per_entry};
use crate::testing::{strings, unknown_string};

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
fn the_stored_text_stays_the_same() {
    let marked = Marked { value: list("é"), secrets: secret_parts(&["0"]) };
    let stored = concat!(
        r#"{"value":{"sensitive":{"0":true},"value":["\u00e9"]},"#,
        r#""type":["object",{"sensitive":["object",{"0":"bool"}],"value":["list","string"]}]}"#,
    );
    assert_eq!(to_text(marked.clone()), Ok(stored.into()));
    assert_eq!(from_text(&stored.into()), Ok(marked));
}

#[test]
fn sensitivity_that_cannot_be_read_counts_as_secret() {
    assert_eq!(Secrets::as_reported(&Value::object([])), Secrets::None);
    for unreadable in [Value::default(), Value::unknown(Type::Dynamic), list("a")] {
        assert_eq!(Secrets::as_reported(&unreadable), Secrets::Whole);
    }
    let unreadable_fields = Value::object([("a", list("x ?"))]);
    assert_eq!(Secrets::as_reported(&unreadable_fields), secret_parts(&["a"]));
}

fn said_of_held_back(now: Marked, before: Marked) -> Option<String> {
    let entries = per_entry::known_entries(&now, None)?;
    let stand_in = per_entry::merge(&entries, &before).unwrap_or(before);
    explain::held_back(&per_entry::held_back(&entries, &stand_in), &now.secrets)
}

#[test]
fn a_warning_names_each_entry_that_is_held_back_and_no_secret() {
    let plain = |texts| Marked::plain(list(texts));
    let roles = |viewers| Value::object([("admin", list("a")), ("viewer", list(viewers))]);
    let secret = |value| Marked { value, secrets: Secrets::Whole };
    let partly_secret = Marked { value: list("a b c"), secrets: secret_parts(&["1"]) };
    for (before, now, ending) in [
        (plain("a b c b"), plain("b ?"), r#": "a", "c", "b"."#),
        (partly_secret, plain("a ?"), r#": "c", 1 sensitive."#),
        (plain("a b"), secret(list("?")), ": 2 sensitive."),
        (Marked::plain(roles("a b")), Marked::plain(roles("?")), r#": "viewer"."#),
        (Marked::plain(roles("a b")), secret(roles("?")), ": 1 sensitive."),
        (Marked::plain(roles("a")), plain("?"), "every change to it is held back."),
    ] {
        let said = said_of_held_back(now, before).unwrap();
        assert!(said.ends_with(ending), "{said}");
    }
    assert_eq!(said_of_held_back(plain("a ?"), plain("a")), None);
}
