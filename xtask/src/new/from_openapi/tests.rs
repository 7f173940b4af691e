use anyhow::{Result, bail};
use codegen::model::api::{Api, Authentication, Paging};
use codegen::model::{Mode, Provider, Type};
use serde_json::json;
use toolbox::files;

use super::convert;
use super::document::Document;

const PETS: &str = include_str!("pets.yaml");

/// The model of what is written, and the list of guesses.
fn converted(text: &str, path: &str) -> Result<(Provider, String)> {
    let root = tempfile::tempdir()?;
    for file in convert("ours", &Document::parse(text)?, &[path.to_owned()])?.files {
        files::write(&root.path().join(file.path), file.text)?;
    }
    let model = codegen::load(root.path())?.remove(0);
    Ok((model, std::fs::read_to_string(root.path().join("schema/ours/guesses.txt"))?))
}

#[test]
fn the_calls_follow_the_file() -> Result<()> {
    let (model, _) = converted(PETS, "/shops/{id}/pets")?;
    let (Some(Api::Connection(connection)), Some(Api::Calls(calls)), Some(Api::Query(query))) =
        (&model.block.api, &model.definitions[0].api, &model.definitions[1].api)
    else {
        bail!("a file lacks its `api`")
    };
    assert_eq!(connection.url.default, Some("https://pets.test/v2"));
    assert!(matches!(
        connection.authentications[..],
        [Authentication::Header { name: "X-Key", .. }]
    ));
    let update = calls.update.as_ref().map(|own| (own.path, own.envelope, own.sends_changes_only));
    assert_eq!(update, Some(("/shops/{shop_id}/pets/{id}", Some("data"), true)));
    assert_eq!(calls.import_id, Some("{shop_id}/{id}"));
    assert_eq!(query.call.envelope, Some("pets"));
    assert!(matches!(
        query.paging,
        Some(Paging::Cursor { parameter: "pageToken", next: "meta.nextPageToken" })
    ));
    Ok(())
}

#[test]
fn each_field_is_an_attribute_or_is_listed() -> Result<()> {
    let (model, guesses) = converted(&PETS.replace('\n', "\r\n"), "/shops/{id}/pets")?;
    let body = &model.definitions[0].body;
    let found: Vec<_> =
        body.attributes.iter().map(|own| (own.name, own.wire_name, own.mode)).collect();
    let either = Mode::OptionalComputed;
    assert_eq!(
        found,
        [
            ("age", Some("age"), either),
            ("count_value", Some("count"), either),
            ("extra", Some("extra"), either),
            ("id", Some("id"), Mode::Computed),
            ("keepers", Some("keepers"), either),
            ("name", Some("name"), Mode::Required),
            ("nick_name", Some("nickName"), either),
            ("pin", Some("pin"), Mode::Optional),
            ("shop_id", None, Mode::Required),
        ]
    );
    let [age, _, extra, _, keepers, name, _, pin, _] = &body.attributes[..] else { unreachable!() };
    assert_eq!((age.ty(), extra.ty()), (Type::Number, Type::Dynamic));
    assert_eq!((keepers.matched_by, pin.sensitive, pin.read_back), (Some("name"), true, false));
    assert_eq!(name.description, "Its {{name}}: \"quoted\" # text");
    for listed in ["ours_pet.mother", "ours_pet.?", "ours_pet.doors", "POST /shops/{id}/pets"] {
        assert!(guesses.contains(&format!("  {listed}\n")), "{listed}: {guesses}");
    }
    Ok(())
}

#[test]
fn swagger_gives_directions_and_finds_an_object_away_from_its_collection() -> Result<()> {
    let text = json!({ "type": "string" });
    let answer = json!({ "200": { "schema": { "properties": { "name": text, "late": text } } } });
    let with_body = |fields| json!({ "parameters": [{ "in": "body", "schema": { "properties": fields } }], "responses": answer });
    let file = json!({ "swagger": "2.0", "basePath": "/api", "paths": {
        "/orgs/{org}/repos": { "post": with_body(json!({ "name": text, "seed": text })) },
        "/repos/{owner}/{repo}": {
            "get": { "responses": answer },
            "put": with_body(json!({ "name": text, "late": text })),
            "delete": { "responses": {} },
        },
    }});
    let (model, _) = converted(&file.to_string(), "/orgs/{org}/repos")?;
    let repo = &model.definitions[0];
    let Some(Api::Calls(calls)) = &repo.api else { bail!("it has no calls") };
    assert_eq!(calls.read.as_ref().map(|call| call.path), Some("/repos/{org}/{name}"));
    let sent = repo.body.attributes.iter().filter(|own| own.wire_name.is_some());
    let sent: Vec<_> =
        sent.map(|own| format!("{} {:?} {}", own.name, own.sent, own.replace.is_some())).collect();
    assert_eq!(sent, ["late Update false", "name Always false", "seed Create true"]);
    Ok(())
}

#[test]
fn what_cannot_be_used_is_refused_with_its_cause() {
    let path = "/shops/{id}/pets";
    let circle = PETS
        .replace("    Named:\n", "    Named: { $ref: '#/components/schemas/Named' }\n    Old:\n");
    for (text, path, cause) in [
        ("{", path, "not valid JSON"),
        ("a: b", path, "neither OpenAPI 3 nor Swagger 2"),
        (PETS, "/pets", "these end in the same word:\n  /shops/{id}/pets"),
        (PETS, "/broken", "no POST"),
        (&PETS.replace("    delete:", "    head:"), path, "no DELETE"),
        (&PETS.replace("#/components/schemas/Named", "named.yaml"), path, "bundle"),
        (&circle, path, "circle"),
    ] {
        let refusal = converted(text, path).err().map(|error| format!("{error:#}"));
        assert!(refusal.as_ref().is_some_and(|own| own.contains(cause)), "{cause}: {refusal:?}");
    }
}
