//! The `api` keys.

use super::{PAGE, load};

const PROVIDER: &str = "api: { url: { env: URL } }";
const RESOURCE: &str = r#"
api:
  create: { path: "/shops/{shop}/pets" }
  read: { path: "/pets/{id}" }
  update: { path: "/pets/{id}" }
  delete: { path: "/pets/{id}" }
import: { id: "{shop}/{id}", example_id: a/1 }
identity: { required: [id] }
attributes:
  shop: { D, type: string, required: true, on_wire: false, forces_replacement: true }
  name: { D, type: string, optional: true }
  tags: { D, type: list(string), optional: true }
  id: { D, type: string, computed: true, stable: true }
"#;

/// What is said about a sound provider and resource once `file` has these keys.
fn mistakes(file: &str, keys: &str) -> String {
    let files = [("provider.yaml", PROVIDER), ("resources/pet.yaml", RESOURCE), (file, keys)];
    let texts = files.map(|(_, keys)| PAGE.to_owned() + &keys.replace("{ D,", "{ description: d,"));
    let files: Vec<_> =
        files.iter().zip(&texts).map(|((file, _), text)| (*file, text.as_bytes())).collect();
    load(&files).err().map(|mistakes| mistakes.to_string()).unwrap_or_default()
}

#[track_caller]
fn check(file: &str, keys: &str, message: &str) {
    let said = mistakes(file, keys);
    assert!(
        said.contains(message) && said.ends_with("1 mistake in the schema files"),
        "{keys}\n{said}"
    );
}

#[test]
fn a_resource_that_could_lose_a_change_or_an_object_is_refused() {
    assert_eq!(mistakes("resources/pet.yaml", RESOURCE), "");
    let create = r#"pets" }"#;
    for (sound, mistaken, message) in [
        ("\"/shops/{shop}", "\"shops/{shop}", "starts with a slash"),
        ("{shop}/pets", "{shop/pets", "cannot hold '{'"),
        ("{shop}/pets", "{shpo}/pets", "did you mean `shop`?"),
        ("{shop}/pets", "{tags}/pets", "cannot stand in braces"),
        ("{shop}/pets", "{id}/pets", "not known before this call"),
        ("  delete:", "  # delete:", "has no `delete`"),
        (", stable: true", "", "add `stable: true`"),
        (", forces_replacement: true", "", "no update sends a change of `shop`"),
        ("name: { D,", "name: { D, sent: create,", "no update sends a change of `name`"),
        ("{shop}/{id}", "{shop}", "`read` needs `id`"),
        ("{shop}/{id}", "{shop}{id}", "text between them"),
        (create, r#"pets", body: whole }"#, "is for `update`"),
        (create, r#"pets", envelope: a. }"#, "name is empty"),
        (create, r#"pets", wait: { attribute: name, until: [a] } }"#, "needs an end"),
    ] {
        assert!(RESOURCE.contains(sound), "{sound}");
        check("resources/pet.yaml", &RESOURCE.replace(sound, mistaken), message);
    }
    let with_a_hook = format!("hand_written: true{}", RESOURCE.replace("  delete:", "  # delete:"));
    assert_eq!(mistakes("resources/pet.yaml", &with_a_hook), "");
}

#[test]
fn each_mistake_in_a_connection_gets_one_message() {
    let token = "\nattributes: { token: { D, type: string, optional: true } }";
    for (keys, message) in [
        ("", "needs a client"),
        ("api: { url: {} }", "add `from` or `env`"),
        ("api: { url: { env: U }, bearer: { from: token } }", "add `sensitive: true`"),
        ("api: { url: { env: U }, headers: { 'a b': c } }", "no header's name"),
        ("api: { url: { env: U } }\nhand_written: true", "keep one"),
        ("api: { url: { env: U } }\nunknown_settings: accept", "needs every setting"),
    ] {
        check("provider.yaml", &format!("{keys}{token}"), message);
    }
}

#[test]
fn each_mistake_in_a_query_gets_one_message() {
    let all = "\nattributes: { all: { D, type: list(string), computed: true } }";
    for (keys, message) in [
        ("paging: { by: link }", "add `into`"),
        ("into: all, paging: { by: cursor, parameter: c }", "needs `next`"),
        ("into: all, paging: { by: link, first: 0 }", "has no meaning"),
        ("verb: DELETE", "would change something"),
    ] {
        check("data-sources/pets.yaml", &format!("api: {{ path: /pets, {keys} }}{all}"), message);
    }
    check("list-resources/pet.yaml", "api: { path: /pets }", "add `display_name`");
    check("list-resources/pet.yaml", "api: { path: /pets, display_name: x }", "has no `x`");
}

#[test]
fn a_change_to_settings_or_ids_breaks_users_and_one_to_a_path_does_not() {
    let version = |provider: &str, resource: &str| {
        let [provider, resource] = [provider, resource]
            .map(|keys| PAGE.to_owned() + &keys.replace("{ D,", "{ description: d,"));
        load(&[("provider.yaml", provider.as_bytes()), ("resources/pet.yaml", resource.as_bytes())])
            .unwrap()
    };
    let before = version("api: { url: { env: URL, default: a } }", RESOURCE);
    let resource = RESOURCE.replace("/pets", "/v2/pets").replace("{shop}/{id}", "{shop}:{id}");
    let after = version("api: { url: { default: b }, bearer: { env: TOKEN } }", &resource);
    assert_eq!(
        codegen::breaking::changes(&before, &after),
        [
            "provider p: it no longer reads `URL`",
            "provider p: its default URL changed",
            "provider p: it now needs credentials",
            "resource p_pet: its import id changed from `{shop}/{id}` to `{shop}:{id}`",
        ]
    );
}
