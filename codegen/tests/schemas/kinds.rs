//! Identities, list resources, actions and unknown settings.

use crate::keys::{RESOURCE, check_last_line};
use crate::{PAGE, check_one_mistake, load};

const ACTION: &str = "actions/a.yaml";

#[test]
fn mistakes_in_an_identity() {
    let attributes = "attributes:
  id: { D, type: string, required: true, forces_replacement: true }
  loose: { D, type: string, optional: true }
  secret: { D, type: string, required: true, sensitive: true }
  tags: { D, type: set(string), required: true }";
    for (identity, message) in [
        ("{}", "names no attribute"),
        ("{ required: [] }", "names no attribute"),
        ("[id]", "expected"),
        ("{ requried: [id] }", "did you mean `required`?"),
        ("{ required: [di] }", "did you mean `id`?"),
        ("{ required: [id], optional: [id] }", "`id` appears twice"),
        ("{ required: [loose] }", "add `forces_replacement: true`"),
        ("{ required: [secret] }", "an identity is stored and shown"),
        ("{ optional: [tags] }", "a type that no identity can hold"),
    ] {
        check_last_line(RESOURCE, &format!("{attributes}\nidentity: {identity}"), message);
    }
    check_last_line("data-sources/a.yaml", "identity: {}", "unknown key `identity`");
}

#[test]
fn mistakes_in_an_action_and_in_unknown_settings() {
    let with = |keys| format!("attributes: {{ a: {{ D, type: string, {keys} }} }}");
    for (keys, message) in [
        (with("computed: true"), "this action only takes arguments"),
        (with("rule: { constant: a }"), "this action only takes arguments"),
        (with("required: true, forces_replacement: true"), "is for resources only"),
        ("timeouts: { create: 1m }".to_owned(), "this action has no `create`"),
        ("hand_written: true".to_owned(), "unknown key"),
    ] {
        check_last_line(ACTION, &keys, message);
    }
    check_last_line("provider.yaml", "unknown_settings: keep_stat", "did you mean `keep_state`?");
}

#[test]
fn a_list_needs_a_resource_of_its_name_with_an_identity() {
    check_one_mistake("list-resources/a.yaml", "", "there is no resource `a`");
    let files = ["resources/a.yaml", "list-resources/a.yaml"].map(|file| (file, PAGE.as_bytes()));
    let said = load(&files).unwrap_err().to_string();
    assert!(said.contains("add `identity` to schema/p/resources/a.yaml"), "{said}");
}
