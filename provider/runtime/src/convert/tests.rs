use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{Request, Wire};
use crate::behaviour::Occasion;
use crate::diagnostic::Result;
use crate::lifecycle::{Heirs, inherit};
use crate::schema::{Attribute, Body, Mode, Nesting, Sent};
use crate::typed::Typed;
use crate::value::{Number, Path, Type, Value};
use crate::wire::json::decode;

/// Stands for a generated struct.
#[derive(Clone, Debug, PartialEq)]
struct Server(Value);

impl Typed for Server {
    fn from_value(value: Value) -> Result<Self> {
        Ok(Self(value))
    }

    fn into_value(self, _: &Type) -> Value {
        self.0
    }
}

impl Wire for Server {
    fn wire_body() -> Body {
        let optional = |name, ty| Attribute::new(name, Mode::Optional, ty);
        let user = || {
            Body::new([
                Attribute::new("name", Mode::Required, Type::String).wire_name("userName"),
                optional("password", Type::String).sensitive(),
                Attribute::new("key", Mode::Computed, Type::String).sensitive(),
                Attribute::new("uid", Mode::Computed, Type::Number),
            ])
        };
        Body::new([
            Attribute::new("id", Mode::Computed, Type::String).stable().sent(Sent::Update),
            optional("seed", Type::String).sent(Sent::Create).not_read_back(),
            optional("display_name", Type::String).wire_name("displayName"),
            optional("size", Type::Number),
            optional("port", Type::Number).default(443.into()),
            optional("tags", Type::map(Type::String)),
            optional("extra", Type::Dynamic),
            optional("token", Type::String).write_only(),
            optional("force", Type::Bool).off_wire(),
            Attribute::block("users", Mode::Optional, Nesting::Set, user()),
            Attribute::nested("admins", Mode::Optional, Nesting::List, user()).matched_by("name"),
            Attribute::nested("guests", Mode::Optional, Nesting::List, user()),
        ])
    }
}

impl Server {
    /// Makes one from its JSON in state.
    fn of(state: Json) -> Self {
        Self(decode(state.to_string().as_bytes(), &Self::wire_body().ty).unwrap())
    }

    fn with(mut self, name: &str, value: Value) -> Self {
        *self.0.at_mut(&name.into()).unwrap() = value;
        self
    }

    fn merged(mut self, answer: Json) -> Self {
        self.merge_wire(&answer).unwrap();
        self
    }

    fn get(&self, name: &str) -> &Value {
        &self.0.as_object().unwrap()[name]
    }

    fn sized(digits: &str) -> Self {
        Self::of(json!({})).with("size", Value::Number(digits.parse().unwrap()))
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sized<T> {
    size: T,
}

#[test]
fn nulls_and_computed_unknowns_are_left_out_and_empties_are_sent() {
    let state = json!({ "display_name": "", "tags": {}, "token": "t", "force": true, "users": [{ "name": "a" }] });
    let server = Server::of(state).with("id", Value::unknown(Type::String));
    let sent =
        json!({ "displayName": "", "tags": {}, "token": "t", "users": [{ "userName": "a" }] });
    assert_eq!(server.to_wire(), Ok(sent));

    let early = server.with("size", Value::unknown(Type::Number)).to_wire::<Json>();
    assert_eq!(early.unwrap_err().detail, "At `size`: the value is not known yet.");
}

#[test]
fn a_derived_type_takes_what_it_has_fields_for() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Request {
        id: u64,
        display_name: Kind,
        size: String,
        port: Option<u16>,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    enum Kind {
        Web,
    }
    let server = Server::of(json!({ "id": "7", "display_name": "Web", "size": 2.5, "tags": {} }));
    let request = Request { id: 7, display_name: Kind::Web, size: "2.5".into(), port: None };
    assert_eq!(server.to_wire(), Ok(request));
}

#[test]
fn a_number_arrives_exactly_or_not_at_all() {
    assert_eq!(Server::sized("0.1").to_wire(), Ok(Sized { size: 0.1_f32 }));
    assert_eq!(Server::sized("2.0").to_wire(), Ok(Sized { size: 2_u8 }));
    let largest = Server::sized(&u128::MAX.to_string());
    assert_eq!(largest.to_wire(), Ok(Sized { size: u128::MAX }));
    let back = Server::from_wire(&Sized { size: u128::MAX }).unwrap();
    assert_eq!(back.0.at(&"size".into()), largest.0.at(&"size".into()));

    for refused in [
        largest.to_wire::<Json>().err(),
        Server::sized("0.12345678901234567891").to_wire::<Json>().err(),
        Server::sized("9007199254740993").to_wire::<Sized<f64>>().err(),
        Server::sized("256").to_wire::<Sized<u8>>().err(),
        Server::sized("0.5").to_wire::<Sized<i64>>().err(),
    ] {
        let expected = "At `size`: the API's type cannot hold this number exactly.";
        assert_eq!(refused.unwrap().detail, expected);
    }
}

#[test]
fn an_error_names_the_attribute_and_no_value_or_key() {
    #[derive(Debug, Deserialize)]
    #[allow(dead_code, reason = "nothing converts to it")]
    struct Flags {
        tags: BTreeMap<String, bool>,
    }
    let server = Server::of(json!({ "tags": { "hunter2": "hunter2" } }));
    let merge = |answer: Json| server.clone().merge_wire(&answer).unwrap_err();
    for (error, expected) in [
        (server.to_wire::<Flags>().unwrap_err(), "At `tags[*]`: the API's type expects a boolean."),
        (server.to_wire::<Sized<u8>>().unwrap_err(), "needs `size`"),
        (merge(json!({ "tags": { "hunter2": ["hunter2"] } })), "At `tags`: expected a value"),
        (merge(json!({ "users": [{ "uid": "hunter2" }] })), "At `users[*].uid`: expected a"),
        (merge(json!("hunter2")), "As a whole: expected an object."),
    ] {
        assert!(error.detail.contains(expected), "{error:?}");
        assert!(!format!("{error:?}").contains("hunter2"), "{error:?}");
    }
    assert_eq!(merge(json!({ "displayName": [] })).path, Path::from("display_name"));
}

#[test]
fn an_answer_to_a_change_changes_only_what_it_speaks_of() {
    let held = json!({ "display_name": "a", "size": 1, "port": 80, "token": "t", "force": true });
    let server = Server::of(held).with("id", Value::unknown(Type::String));
    let answer = json!({ "size": null, "port": null, "token": "***", "force": false, "other": 1 });
    let expected =
        json!({ "display_name": "a", "port": 443, "token": "t", "force": true, "users": [] });
    assert_eq!(Occasion::Create.during(|| server.clone().merged(answer)), Server::of(expected));
    assert_eq!(server.merged(json!({ "id": 7 })).0.at(&"id".into()), Some(&"7".into()));
}

#[test]
fn a_field_that_a_refresh_lacks_has_been_emptied() {
    let held = json!({ "id": "7", "seed": "s", "display_name": "a", "size": 0, "port": 443 });
    let expected = json!({ "id": "7", "seed": "s", "size": 0, "users": [] });
    assert_eq!(Server::of(held).merged(json!({ "seed": "other" })), Server::of(expected));
}

#[test]
fn null_and_empty_stand_for_each_other() {
    let unset = Server::of(json!({ "port": 1, "users": [] }));
    let zeros = json!({ "port": 1, "displayName": "", "size": 0, "tags": {}, "users": null });
    assert_eq!(unset.clone().merged(zeros), unset);
    let empty = Server::of(json!({ "port": 0, "users": [], "display_name": "", "tags": {} }));
    assert_eq!(empty.clone().merged(json!({ "displayName": null, "tags": null })), empty);
    assert_eq!(Server::from_wire(&json!({ "port": 0 })).unwrap().get("port"), &0.into());
}

#[test]
fn an_element_keeps_its_own_secrets_when_another_is_removed() {
    let [a, b] = ["a", "b"].map(|name| json!({ "name": name, "password": name, "key": name }));
    let held = Server::of(json!({ "users": [a, b], "admins": [a, b], "guests": [a, b] }));
    let kept = json!([{ "name": "b", "password": "b", "key": "b", "uid": 2 }]);
    for secret in [json!(null), json!(""), json!("****"), json!("sk-****9f"), json!("[REDACTED]")] {
        let answer = json!([{ "userName": "b", "uid": 2, "password": secret, "key": secret }]);
        assert_eq!(
            held.clone().merged(json!({ "users": answer, "admins": answer, "guests": answer })),
            Server::of(json!({ "users": kept, "admins": kept, "guests": kept }))
        );
    }
    let rotated = held.merged(json!({ "admins": [{ "userName": "a", "key": "new" }] }));
    let expected =
        Server::of(json!({ "admins": [{ "name": "a", "password": "a", "key": "new" }] }));
    assert_eq!(rotated.get("admins"), expected.get("admins"));
}

#[test]
fn a_secret_is_not_given_up_or_handed_on_by_a_guess() {
    let mut held = Server::of(json!({ "guests": [{ "name": "a", "key": "a" }] }));
    let refusal = held.merge_wire(&json!({ "guests": [{ "userName": "b" }] })).unwrap_err();
    assert!(refusal.detail.contains("`matched_by`"), "{refusal:?}");
}

#[test]
fn an_update_keeps_a_secret_that_its_answer_masks() {
    let [a, b] = ["a", "b"].map(|name| json!({ "name": name, "key": name }));
    let prior = Server::of(json!({ "admins": [a, b] }));
    let mut planned = Server::of(json!({ "admins": [{ "name": "b" }] }));
    let key = Path::from("admins").join(crate::value::Step::Index(0)).attribute("key");
    *planned.0.at_mut(&key).unwrap() = Value::unknown(Type::String);
    for answer in [json!({ "admins": [{ "userName": "b", "key": "****" }] }), json!({})] {
        let mut updated = Occasion::Update.during(|| planned.clone().merged(answer));
        let Value::Object(state) = &mut updated.0 else { panic!("a struct is an object") };
        inherit(&Server::wire_body(), state, prior.0.as_object(), Heirs::Secrets);
        assert_eq!(updated.0.at(&key), Some(&"b".into()));
    }
}

#[test]
fn a_list_with_matched_by_keeps_its_order() {
    let names = |names: &[&str], key: &str| -> Json {
        names.iter().map(|name| json!({ key: name })).collect()
    };
    let held = Server::of(json!({ "admins": names(&["c", "a"], "name") }));
    let sorted = held.merged(json!({ "admins": names(&["a", "b", "c"], "userName") }));
    let expected = Server::of(json!({ "admins": names(&["c", "a", "b"], "name") }));
    assert_eq!(sorted.get("admins"), expected.get("admins"));
}

#[test]
fn a_field_of_the_wrong_type_fails_and_the_others_are_taken() {
    let mut server = Server::of(json!({ "size": 1 })).with("id", Value::unknown(Type::String));
    let fault = server.merge_wire(&json!({ "id": "7", "size": [] })).unwrap_err();
    assert_eq!(fault.path, Path::from("size"));
    assert_eq!([server.get("id"), server.get("size")], [&"7".into(), &1.into()]);
}

#[test]
fn each_request_holds_what_is_sent_with_it() {
    let admins = json!([{ "name": "a", "uid": 1, "key": "k" }]);
    let server = Server::of(json!({ "id": "7", "seed": "s", "admins": admins }));
    let text = |request| server.to_json(request).unwrap();
    assert_eq!(text(Request::Create), r#"{"seed":"s","admins":[{"userName":"a"}]}"#);
    assert_eq!(text(Request::Update), r#"{"id":"7","admins":[{"userName":"a"}]}"#);
    assert_eq!(
        Occasion::Update.during(|| server.to_wire::<Json>()),
        server.to_wire_for(Request::Update)
    );
    let long = "0.12345678901234567891";
    assert_eq!(Server::sized(long).to_json(Request::Create), Ok(format!(r#"{{"size":{long}}}"#)));
}

#[test]
fn a_patch_holds_what_changed_and_null_for_what_was_removed() {
    let admins = json!([{ "name": "a", "password": "p" }]);
    let prior = json!({ "id": "7", "size": 1, "port": 1, "tags": { "a": "1", "b": "2" }, "admins": admins });
    let now = json!({ "port": 2, "tags": { "a": "1", "c": "3" }, "admins": admins, "token": "t" });
    let now = Server::of(now).with("id", Value::unknown(Type::String));
    assert_eq!(
        now.to_wire_for(Request::Patch(&Server::of(prior))),
        Ok(json!({ "size": null, "port": 2, "tags": { "b": null, "c": "3" }, "token": "t" }))
    );
}

#[test]
fn a_dynamic_value_keeps_its_type_until_it_changes() {
    let set = Value::set(Type::String, ["a".into(), "b".into()]);
    let held = Server::of(json!({ "users": [] })).with("extra", set);
    assert_eq!(held.clone().merged(json!({ "extra": ["b", "a"] })), held);
    let changed = Value::tuple([Value::object([("k", true.into())])]);
    assert_eq!(
        held.clone().merged(json!({ "extra": [{ "k": true }] })),
        held.with("extra", changed)
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_api_that_echoes_changes_nothing(
        name: Option<String>,
        size in prop::num::f64::NORMAL,
        port: i64,
        tags: Option<BTreeMap<String, Option<String>>>,
        users in prop::collection::btree_map("[ab]{0,2}", any::<Option<String>>(), 0..4),
    ) {
        let users: Vec<_> =
            users.iter().map(|(name, password)| json!({ "name": name, "password": password })).collect();
        let state = json!({ "display_name": name, "port": port, "tags": tags, "users": users, "admins": users });
        let size: Number = size.to_string().parse().unwrap();
        let server = Server::of(state).with("size", size.into());
        prop_assert_eq!(server.clone().merged(server.to_wire().unwrap()), server);
    }
}
