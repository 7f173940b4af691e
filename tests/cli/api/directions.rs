//! What is sent, and what is taken from an answer.

use anyhow::Result;
use serde_json::json;
use testbed::sandbox::Sandbox;

use super::http::Response;
use super::mock::NOTE;
use super::user::User;

crate::scenarios![
    a_patch_has_only_what_changed_and_null_for_what_was_removed,
    what_only_an_update_takes_follows_the_create,
    a_secret_stays_with_its_member_in_any_order,
    a_secret_that_is_masked_or_null_is_kept,
    a_field_that_is_left_out_when_empty_is_drift,
    an_answer_without_a_body_is_success,
    an_import_takes_every_part_and_replaces_nothing,
];

fn a_patch_has_only_what_changed_and_null_for_what_was_removed(sandbox: &Sandbox) -> Result<()> {
    let kept = r#"password = "hunter2"; template = "t""#;
    let user =
        User::with_note(sandbox, &format!(r#"{kept}; title = "a"; tags = {{ x = 1, y = 2 }}"#))?;
    user.applies()?;
    let created = json!({
        "title": "a", "isOpen": true, "password": "hunter2", "template": "t", "tags": { "x": "1", "y": "2" },
    });
    assert_eq!(user.api.writes(), [("POST".into(), created)]);

    user.applies_note(&format!("{kept}; tags = {{ x = 1 }}"))?;
    let patch = user.api.requests().into_iter().find(|request| request.line.starts_with("PATCH"));
    let sent = patch.map(|patch| (patch.json(), patch.headers["content-type"].clone()));
    let changes = json!({ "title": null, "tags": { "y": null } });
    assert_eq!(sent, Some((changes, "application/merge-patch+json".into())));
    assert_eq!(user.stored()?["revision"], 2);
    user.plans_no_change()
}

fn what_only_an_update_takes_follows_the_create(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, r#"color = "red""#)?;
    user.applies()?;
    let writes =
        [("POST".into(), json!({ "isOpen": true })), ("PATCH".into(), json!({ "color": "red" }))];
    assert_eq!(user.api.writes(), writes);
    let stored = user.stored()?;
    assert_eq!((&stored["revision"], &stored["share_key"]), (&json!(2), &json!("share-secret")));
    Ok(())
}

fn a_secret_stays_with_its_member_in_any_order(sandbox: &Sandbox) -> Result<()> {
    let user =
        User::with_note(sandbox, r#"readers = [{ name = "c" }, { name = "b" }, { name = "a" }]"#)?;
    user.applies()?;
    user.api.misbehave(|request, store| {
        store.answer(request);
        let note = store.objects.get_mut(NOTE)?;
        note["readers"].as_array_mut()?.sort_by_key(|reader| reader["name"].to_string());
        Some(Response::json(200, note))
    });
    user.plans_no_change()?;

    user.applies_note(r#"readers = [{ name = "b" }, { name = "a" }]"#)?;
    let readers = json!([{ "name": "b", "key": "key-of-b" }, { "name": "a", "key": "key-of-a" }]);
    assert_eq!(user.stored()?["readers"], readers);
    let sent = json!({ "readers": [{ "name": "b" }, { "name": "a" }] });
    assert_eq!(user.api.writes().pop(), Some(("PATCH".into(), sent)));
    Ok(())
}

fn a_secret_that_is_masked_or_null_is_kept(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, r#"password = "hunter2""#)?;
    user.applies()?;
    for (title, answer) in [("a", json!("****")), ("b", json!(null))] {
        if let Some(note) = user.api.state().store.objects.get_mut(NOTE) {
            note["password"] = answer.clone();
            note["shareKey"] = answer;
        }
        user.applies_note(&format!(r#"password = "hunter2"; title = "{title}""#))?;
        assert_eq!(user.api.writes().pop(), Some(("PATCH".into(), json!({ "title": title }))));
        assert_eq!(user.stored()?["share_key"], "share-secret");
    }
    Ok(())
}

fn a_field_that_is_left_out_when_empty_is_drift(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, r#"title = "a"; tags = {}"#)?;
    user.applies()?;
    user.api.change(NOTE, &json!({ "title": null, "isOpen": null, "tags": null }));
    user.applies()?;
    let mended = json!({ "title": "a", "isOpen": true });
    assert_eq!(user.api.writes().pop(), Some(("PATCH".into(), mended)));
    Ok(())
}

fn an_answer_without_a_body_is_success(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, "")?;
    user.applies()?;
    user.api.misbehave(|request, store| {
        let answer = store.answer(request);
        Some(if request.line.starts_with("GET") { answer } else { Response::empty(204) })
    });
    user.applies_note(r#"title = "a""#)?;
    assert_eq!(user.stored()?["revision"], 2, "what the answer lacked is read");
    user.run(&["destroy", "-auto-approve"])?;
    assert!(user.api.state().store.objects.is_empty());
    Ok(())
}

fn an_import_takes_every_part_and_replaces_nothing(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, r#"title = "a"; template = "never returned""#)?;
    user.api.change(NOTE, &json!({ "id": 1, "revision": 7, "title": "a", "isOpen": false }));
    let refusal = user.run(&["import", "mock_note.n", "f/one"]).expect_err("the id is no number");
    assert!(refusal.to_string().contains("`{folder}/{id}`"), "{refusal}");

    user.run(&["import", "mock_note.n", "f/1"])?;
    user.applies()?;
    assert_eq!(user.api.writes(), [("PATCH".into(), json!({ "isOpen": true }))]);
    user.plans_no_change()
}
