//! An API that refuses, fails or answers nonsense.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};
use testbed::sandbox::Sandbox;

use super::http::Response;
use super::mock::{NOTE, POST_NOTE};
use super::user::{TOKEN, User};

crate::scenarios![
    a_rate_limit_and_a_failing_read_are_waited_out,
    a_post_that_may_have_arrived_is_not_repeated,
    a_create_with_an_ill_typed_field_is_stored_and_tainted,
    a_create_without_an_id_says_that_the_object_may_exist,
    only_404_and_410_mean_gone,
    an_error_has_the_message_and_no_value,
];

const MAY_EXIST: &str = "may have been created";

fn a_rate_limit_and_a_failing_read_are_waited_out(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, "")?;
    let mut refused_at = None;
    user.api.misbehave(move |_, _| {
        let since = *refused_at.get_or_insert_with(Instant::now);
        (since.elapsed() < Duration::from_secs(1))
            .then(|| Response::empty(429).with("Retry-After: 1"))
    });
    user.applies()?;
    assert_eq!(user.api.lines(), [POST_NOTE; 2]);

    user.api.answer_next([Response::empty(503), Response::HangUp]);
    user.plans_no_change()?;
    assert_eq!(user.api.lines(), vec![format!("GET {NOTE}"); 3]);
    Ok(())
}

fn a_post_that_may_have_arrived_is_not_repeated(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, "")?;
    for response in [Response::empty(503).with("Retry-After: 0"), Response::HangUp] {
        user.api.answer_next([response]);
        user.tries_to_apply()?.failed_with(&[MAY_EXIST])?;
        assert_eq!(user.api.lines(), [POST_NOTE]);
    }
    Ok(())
}

fn a_create_with_an_ill_typed_field_is_stored_and_tainted(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, "")?;
    user.api.misbehave(|request, store| {
        store.answer(request);
        Some(Response::json(201, &json!({ "id": 1, "isOpen": [], "revision": 1.5 })))
    });
    user.tries_to_apply()?.failed_with(&["Cannot convert"])?;
    assert_eq!(
        (&user.instance()?["status"], &user.stored()?["id"]),
        (&json!("tainted"), &json!(1))
    );

    user.api.answer_next([]);
    user.applies()?;
    assert_eq!(Vec::from_iter(user.api.state().store.objects.keys()), ["/v1/folders/f/notes/2"]);
    Ok(())
}

fn a_create_without_an_id_says_that_the_object_may_exist(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, "")?;
    for answer in [json!({ "revision": 1 }), json!({ "id": [], "revision": 1 })] {
        user.api.answer_next([Response::json(201, &answer)]);
        user.tries_to_apply()?.failed_with(&["`id`", MAY_EXIST])?;
        assert_eq!(user.instance()?, Value::Null);
    }
    Ok(())
}

fn only_404_and_410_mean_gone(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, "")?;
    user.applies()?;
    for (response, error) in [
        (Response::empty(403), "403 Forbidden"),
        (Response::empty(200), "is not JSON"),
        (Response::json(200, &Value::Null), "Cannot convert"),
        (
            Response::Answer { status: 200, header: String::new(), body: " ".repeat(65 << 20) },
            "limit",
        ),
    ] {
        user.api.answer_next([response]);
        user.attempt("plan", &[])?.failed_with(&[error])?;
    }
    user.api.answer_next([Response::empty(410)]);
    assert_eq!(user.plan("plan", &[])?.action("mock_note.n"), "create");
    user.api.state().store.objects.clear();
    user.run(&["destroy", "-auto-approve", "-refresh=false"]).map(drop)
}

fn an_error_has_the_message_and_no_value(sandbox: &Sandbox) -> Result<()> {
    let arguments = r#"password = "pa\"ss-wörd"; title = sensitive("marked-title"); weight = 0.12345678901234567890123"#;
    let mut user = User::with_note(sandbox, arguments)?;
    user.api.misbehave(|request, _| {
        let message = format!("too weak: {} from {:?}", request.body, request.headers);
        Some(Response::json(422, &json!({ "message": message, "shareKey": "made-by-the-api" })))
    });
    user.set("TF_LOG_PROVIDER", "trace");
    let printed =
        user.run(&["apply", "-auto-approve", "-no-color"]).expect_err("it is refused").to_string();
    for shown in ["422", "too weak", "<password>", "<title>", "POST /folders/{folder}/notes"] {
        assert!(printed.contains(shown), "{shown}: {printed}");
    }
    // A dump of the bytes on the wire would break a secret across lines, so look for one too.
    for hidden in ["ss-w", "marked-title", TOKEN, "made-by-the-api", MAY_EXIST, "504f 5354"] {
        assert!(!printed.contains(hidden), "{hidden}: {printed}");
    }
    assert!(user.api.requests()[0].body.contains(":0.12345678901234567890123"));
    Ok(())
}
