//! Ctrl-C during a create.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use acceptance::eventually;
use anyhow::Result;
use serde_json::Value;
use testbed::plugin::Running;
use testbed::process;
use testbed::sandbox::Sandbox;

use super::http::Response;
use super::user::User;

crate::scenarios![a_rate_limit_is_not_waited_out, a_post_on_its_way_is_waited_for];

fn a_rate_limit_is_not_waited_out(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, "")?;
    user.api.misbehave(|_, _| Some(Response::empty(429).with("Retry-After: 200")));
    let printed = interrupt_apply(&user, || !user.api.requests().is_empty(), || ())?;
    assert!(printed.contains("Interrupted") && !printed.contains("may have been"), "{printed}");
    assert_eq!(user.instance()?, Value::Null);
    Ok(())
}

fn a_post_on_its_way_is_waited_for(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, "")?;
    let (arrive, arrived) = mpsc::channel();
    let (release, released) = mpsc::channel::<()>();
    user.api.misbehave(move |_, _| {
        _ = arrive.send(());
        _ = released.recv();
        // Time for the CLI to pass the stop on.
        thread::sleep(Duration::from_millis(300));
        None
    });
    interrupt_apply(&user, || arrived.try_recv().is_ok(), || drop(release))?;
    assert_eq!(user.stored()?["id"], 1);
    Ok(())
}

/// Returns what the CLI printed.
fn interrupt_apply(
    user: &User<'_>,
    is_time: impl FnMut() -> bool,
    once_heard: impl FnOnce(),
) -> Result<String> {
    let log = fs::File::create(user.path("log"))?;
    let printed = || fs::read_to_string(user.path("log")).unwrap_or_default();
    let mut apply = user.command(&["apply", "-auto-approve", "-no-color"]);
    let mut cli = Running(apply.process_group(0).stdout(log.try_clone()?).stderr(log).spawn()?);
    eventually("the request has arrived", is_time)?;
    // A terminal sends Ctrl-C to the whole process group.
    process::read(Command::new("kill").args(["-INT", "--", &format!("-{}", cli.0.id())]))?;
    eventually("the CLI is stopping", || printed().contains("Stopping operation"))?;
    once_heard();
    eventually("the CLI has ended", || matches!(cli.0.try_wait(), Ok(Some(_))))?;
    Ok(printed())
}
