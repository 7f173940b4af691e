//! What docs/behaviour.md adds to the provider. Each step goes on from the one before.

use std::fs;

use acceptance::Needs;
use anyhow::{Context, Result};
use serde_json::json;
use testbed::files;
use testbed::sandbox::Sandbox;

use super::api::Api;
use super::user::User;

const SERVERS: &str = r#"
    resource "acme_server" "all" {
      for_each = toset(["db", "web"])
      name     = each.key
      cores    = 2
      policy   = jsonencode({ users = ["ann"] })
    }
"#;

pub fn check(sandbox: &Sandbox, api: &Api) -> Result<()> {
    api.state().is_stuck = false;
    let user = User::new(sandbox, api)?;
    user.writes(SERVERS)?;
    user.applies()?;
    user.plans_no_change()?;

    let has = |needs: Needs| needs.unmet_by(&sandbox.cli).is_none();
    if has(Needs::version(1, 4)) {
        an_unknown_endpoint_keeps_the_state(&user).context("deferral")?;
    }
    if has(Needs::only_terraform(1, 14)) {
        let stored = user.stored("managed")?;
        assert_eq!(stored["identity"], json!({ "id": stored["attributes"]["id"] }));
        a_query_imports_with_no_change(&User::new(sandbox, api)?).context("query")?;
        the_action_restarts_a_server(&user).context("action")?;
    }
    user.runs("destroy -auto-approve")?;
    assert_eq!(api.ids(), [""; 0]);
    Ok(())
}

fn an_unknown_endpoint_keeps_the_state(user: &User) -> Result<()> {
    let endpoint = &user.api.endpoint;
    user.writes(&format!(
        r#"{SERVERS}
        resource "terraform_data" "api" {{ input = "{endpoint}" }}
        provider "acme" {{ endpoint = terraform_data.api.output }}
        resource "acme_server" "new" {{ name = "new" }}"#
    ))?;
    let printed = user.applies()?;
    assert_eq!(printed.matches("Resources were not refreshed").count(), 1, "{printed}");
    assert!(printed.contains("2 added, 0 changed, 0 destroyed"), "{printed}");
    user.plans_no_change()
}

fn a_query_imports_with_no_change(user: &User) -> Result<()> {
    let query = r#"
        list "acme_server" "web" {
          provider = acme
          config { prefix = "w" }
        }
    "#;
    files::write(&user.path("main.tfquery.hcl"), query)?;
    user.runs("query -generate-config-out=found.tf")?;
    let found = fs::read_to_string(user.path("found.tf"))?;
    assert!(found.contains("identity = {"), "{found}");
    let printed = user.applies()?;
    assert!(printed.contains("1 imported, 0 added, 0 changed, 0 destroyed"), "{printed}{found}");
    user.plans_no_change()
}

fn the_action_restarts_a_server(user: &User) -> Result<()> {
    let config = r#"
        action "acme_restart" "db" {
          config { id = acme_server.all["db"].id }
        }
        resource "terraform_data" "release" {
          lifecycle {
            action_trigger {
              events  = [after_create]
              actions = [action.acme_restart.db]
            }
          }
        }
    "#;
    files::write(&user.path("restart.tf"), config)?;
    for command in ["apply -auto-approve", "apply -auto-approve -invoke=action.acme_restart.db"] {
        let printed = user.runs(command)?;
        assert!(printed.contains("Restarting"), "{printed}");
    }
    let db = user.stored("managed")?["attributes"]["id"].take();
    assert_eq!(json!(user.api.state().restarted), json!([db, db]));
    Ok(())
}
