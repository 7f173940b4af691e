//! Data sources and list resources, and their pages.

use acceptance::Needs;
use anyhow::Result;
use serde_json::json;
use testbed::sandbox::Sandbox;

use super::http::Response;
use super::mock::Mock;
use super::user::User;

crate::scenarios![
    a_cursor_leads_through_every_page_and_values_are_escaped,
    a_list_without_an_end_is_an_error,
    one_object_fills_a_data_source,
    a_query_follows_links_on_its_own_host_only @ Needs::only_terraform(1, 14),
];

fn a_cursor_leads_through_every_page_and_values_are_escaped(sandbox: &Sandbox) -> Result<()> {
    let config = r#"
        variable "folder" { default = "a/../b?c é" }
        data "mock_notes" "all" {
          folder = var.folder
          search = "x&y=#"
        }
        output "ids" { value = data.mock_notes.all.notes[*].id }
    "#;
    let user = User::with(sandbox, config)?;
    let pages = [
        json!({ "items": [{ "id": 1 }, { "id": 2 }], "meta": { "next": "p+2=" } }),
        json!({ "items": null, "meta": { "next": 3 } }),
        json!({ "items": [{ "id": 3 }], "meta": { "next": "" } }),
    ];
    user.api.answer_next(pages.map(|page| Response::json(200, &page)));
    assert_eq!(user.plan("plan", &[])?.outputs(), json!({ "ids": [1, 2, 3] }));
    let requests = user.api.requests();
    let first = "GET /v1/folders/a%2F..%2Fb%3Fc%20%C3%A9/notes?q=x%26y%3D%23";
    let lines: Vec<_> = requests.iter().map(|request| request.line.as_str()).collect();
    assert_eq!(lines, [first, &format!("{first}&after=p%2B2%3D"), &format!("{first}&after=3")]);
    assert!(requests.iter().all(|request| request.connection == 0), "one connection does");

    user.attempt("plan", &["-var=folder=.."])?.failed_with(&["Invalid value for a path"])?;
    assert_eq!(user.api.lines(), [""; 0]);
    Ok(())
}

fn a_list_without_an_end_is_an_error(sandbox: &Sandbox) -> Result<()> {
    let user = User::with(sandbox, r#"data "mock_notes" "all" {}"#)?;
    let page = Response::json(200, &json!({ "items": [{ "id": 1 }], "meta": { "next": "a" } }));
    user.api.answer_next(vec![page; 10]);
    user.attempt("plan", &[])?.failed_with(&["repeats an earlier page"])?;
    assert_eq!(user.api.lines(), ["GET /v1/folders/f/notes", "GET /v1/folders/f/notes?after=a"]);
    Ok(())
}

fn one_object_fills_a_data_source(sandbox: &Sandbox) -> Result<()> {
    let config = r#"
        data "mock_server" "s" { id = "1" }
        output "name" { value = data.mock_server.s.name }
    "#;
    let user = User::with(sandbox, config)?;
    user.attempt("plan", &[])?.failed_with(&["404 Not Found"])?;
    user.api.change("/v1/servers/1", &json!({ "id": "1", "name": "a" }));
    assert_eq!(user.plan("plan", &[])?.outputs(), json!({ "name": "a" }));
    Ok(())
}

fn a_query_follows_links_on_its_own_host_only(sandbox: &Sandbox) -> Result<()> {
    let user = User::with(sandbox, r#"provider "mock" {}"#)?;
    user.write(
        "all.tfquery.hcl",
        "list \"mock_note\" \"all\" {\nprovider = mock\nconfig { folder = \"g\" }\n}",
    )?;
    let page = |id: u8| Response::json(200, &json!([{ "id": id, "title": format!("note-{id}") }]));
    user.api.answer_next([page(1).with(r#"Link: <?page=2>; rel="next""#), page(2)]);
    let printed = user.run(&["query", "-no-color"])?;
    for found in ["folder=g,id=1", "note-1", "folder=g,id=2", "note-2"] {
        assert!(printed.contains(found), "{found}: {printed}");
    }
    assert_eq!(user.api.lines()[1], "GET /v1/folders/g/notes?page=2");

    let other = Mock::start()?;
    user.api.answer_next([page(1).with(&format!("Link: <{}/v1>; rel=next", other.url))]);
    let refusal = user.run(&["query", "-no-color"]).expect_err("the link leads away");
    assert!(refusal.to_string().contains("another"), "{refusal}");
    assert_eq!(other.lines(), [""; 0]);
    Ok(())
}
