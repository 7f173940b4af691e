//! One server, through everything that the page promises. Each step goes on from the one before.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use acceptance::eventually;
use anyhow::{Context, Result};
use serde_json::json;
use testbed::plugin::Running;
use testbed::process;
use testbed::sandbox::Sandbox;

use super::api::Api;
use super::user::User;

const WEB: &str = r#"
    resource "acme_server" "web" {
      name   = "web"
      policy = jsonencode({ users = ["ann"], sudo = true })
    }
"#;

pub fn check(sandbox: &Sandbox, api: &Api) -> Result<()> {
    let user = User::new(sandbox, api)?;
    a_wrong_token_is_refused_and_not_shown(&user).context("token")?;
    create_waits_until_it_is_ready(&user).context("create")?;
    drift_is_undone(&user).context("drift")?;
    a_server_that_is_gone_is_made_again(&user).context("404")?;
    an_import_needs_no_change(&user).context("import")?;
    the_data_source_finds_it(&user).context("data source")?;
    a_timeout_keeps_the_server(&user).context("timeout")?;
    ctrl_c_during_the_post_keeps_the_server(&user).context("Ctrl-C")?;
    user.runs("destroy -auto-approve")?;
    assert_eq!(api.ids(), [""; 0]);
    Ok(())
}

fn a_wrong_token_is_refused_and_not_shown(user: &User) -> Result<()> {
    user.writes(&format!("provider \"acme\" {{ token = \"hunter2\" }}\n{WEB}"))?;
    let said = user.is_refused("apply -auto-approve");
    assert!(said.contains("It answered 401") && !said.contains("hunter2"), "{said}");
    Ok(())
}

fn create_waits_until_it_is_ready(user: &User) -> Result<()> {
    user.writes(WEB)?;
    user.applies()?;
    assert_eq!(user.stored("managed")?["attributes"]["ip_address"], "192.0.2.2");
    assert_eq!(user.api.state().servers["srv-2"]["cpuCount"], 1);
    user.plans_no_change()
}

fn drift_is_undone(user: &User) -> Result<()> {
    user.api.state().servers.get_mut("srv-2").context("no server")?["cpuCount"] = json!(8);
    let printed = user.applies()?;
    assert!(printed.contains("8 -> 1") && printed.contains("0 added, 1 changed"), "{printed}");
    assert_eq!(user.api.state().servers["srv-2"]["cpuCount"], 1);
    Ok(())
}

fn a_server_that_is_gone_is_made_again(user: &User) -> Result<()> {
    user.api.state().servers.clear();
    let printed = user.applies()?;
    assert!(printed.contains("1 added, 0 changed, 0 destroyed"), "{printed}");
    Ok(())
}

fn an_import_needs_no_change(user: &User) -> Result<()> {
    std::fs::remove_file(user.path("terraform.tfstate"))?;
    let said = user.is_refused("import acme_server.web srv-0");
    assert!(said.contains("non-existent"), "{said}");
    user.runs("import acme_server.web srv-3")?;
    user.plans_no_change()
}

fn the_data_source_finds_it(user: &User) -> Result<()> {
    let with = |name| format!("{WEB}\ndata \"acme_server\" \"found\" {{ name = \"{name}\" }}");
    user.writes(&with("other"))?;
    assert!(user.is_refused("plan").contains("No server has this name"));
    user.writes(&with("web"))?;
    user.applies()?;
    let found = &user.stored("data")?["attributes"];
    assert_eq!([&found["id"], &found["cores"]], [&json!("srv-3"), &json!(1)]);
    Ok(())
}

fn a_timeout_keeps_the_server(user: &User) -> Result<()> {
    user.api.state().is_stuck = true;
    // Long enough for the POST on a busy machine.
    user.writes(
        "resource \"acme_server\" \"web\" {\nname = \"late\"\ntimeouts { create = \"3s\" }\n}",
    )?;
    let said = user.is_refused("apply -auto-approve");
    assert!(said.contains("Timed out"), "{said}");
    is_stored_as_tainted(user, "srv-4")
}

fn ctrl_c_during_the_post_keeps_the_server(user: &User) -> Result<()> {
    user.api.state().holds_answers = true;
    user.writes(WEB)?;
    let mut apply = user.command("apply -auto-approve");
    apply.env("TF_LOG_PROVIDER", "debug").env("TF_LOG_PATH", user.path("log"));
    let mut cli =
        Running(apply.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    eventually("the POST has arrived", || user.api.ids() == ["srv-5"])?;

    // A terminal sends Ctrl-C to the whole process group.
    process::read(Command::new("kill").args(["-INT", "--", &format!("-{}", cli.0.id())]))?;
    let log = || std::fs::read_to_string(user.path("log")).unwrap_or_default();
    eventually("the provider has heard of it", || log().contains("stopping, as the CLI asked"))?;
    user.api.release_answers();
    eventually("the CLI has ended", || matches!(cli.0.try_wait(), Ok(Some(_))))?;

    let parts = ["sending a POST", "tf_resource_type=acme_server", "tf_rpc=ApplyResourceChange"];
    let log = log();
    assert!(log.lines().any(|line| parts.iter().all(|part| line.contains(part))), "{log}");
    is_stored_as_tainted(user, "srv-5")
}

/// So the next apply replaces it. No other server is left.
fn is_stored_as_tainted(user: &User, id: &str) -> Result<()> {
    let stored = user.stored("managed")?;
    assert_eq!([&stored["attributes"]["id"], &stored["status"]], [id, "tainted"]);
    assert_eq!(user.api.ids(), [id]);
    Ok(())
}
