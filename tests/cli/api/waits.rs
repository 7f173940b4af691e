//! An object that takes time, in envelopes.

use anyhow::Result;
use serde_json::json;
use testbed::sandbox::Sandbox;

use super::http::Response;
use super::mock::Mock;
use super::user::User;

crate::scenarios![each_call_waits_for_its_status, a_wait_that_fails_or_runs_out_keeps_the_id];

fn each_call_waits_for_its_status(sandbox: &Sandbox) -> Result<()> {
    let user = User::with(sandbox, "resource \"mock_server\" \"s\" {\nname = \"a\"\ncores = 2\n}")?;
    let starting = server_in("starting");
    let mut first = [Some(Response::empty(404)), Some(starting), None].into_iter();
    user.api
        .misbehave(move |request, _| request.line.starts_with("GET").then(|| first.next()?)?);
    user.applies()?;
    let read = "GET /v1/servers/1";
    assert_eq!(user.api.lines(), ["POST /v1/servers", read, read, read]);
    assert_eq!(user.stored()?["status"], "ready");

    user.configure("main.tf", "resource \"mock_server\" \"s\" { name = \"a\" }")?;
    user.applies()?;
    assert_eq!(user.api.writes(), [("PUT".into(), json!({ "server": { "name": "a" } }))]);

    user.api.answer_next([
        Response::empty(204),
        Response::empty(202),
        server_in("going"),
        Response::empty(404),
    ]);
    user.run(&["destroy", "-auto-approve", "-refresh=false"])?;
    assert_eq!(user.api.lines(), ["POST /v1/servers/1/stop", "DELETE /v1/servers/1", read, read]);
    Ok(())
}

fn a_wait_that_fails_or_runs_out_keeps_the_id(sandbox: &Sandbox) -> Result<()> {
    for (status, timeout, error) in
        [("broken", "5m", "became `broken`"), ("starting", "2s", "Timed out")]
    {
        let config = format!(
            "resource \"mock_server\" \"s\" {{\nname = \"a\"\ntimeouts {{ create = \"{timeout}\" }}\n}}"
        );
        let user = User::with(sandbox, &config)?;
        keep_servers_in(status, &user.api);
        user.tries_to_apply()?.failed_with(&[error])?;
        assert_eq!(
            (&user.instance()?["status"], &user.stored()?["id"]),
            (&json!("tainted"), &json!("1"))
        );
    }
    Ok(())
}

fn keep_servers_in(status: &'static str, api: &Mock) {
    api.misbehave(move |request, _| request.line.starts_with("GET").then(|| server_in(status)));
}

fn server_in(status: &str) -> Response {
    Response::json(200, &json!({ "data": { "server": { "id": "1", "status": status } } }))
}
