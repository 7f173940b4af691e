//! A provider or the CLI is killed or interrupted in the middle of a run.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use acceptance::{Project, eventually};
use anyhow::{Result, bail};
use testbed::process;
use testbed::sandbox::Sandbox;

crate::scenarios![during_plan, during_apply];

#[derive(Clone, Copy, Debug)]
enum Fault {
    KillProviders,
    KillCli,
    /// Ctrl-C, which the terminal sends to the whole process group.
    Interrupt,
}

/// The `fixture_file` waits for a file named `go`. One answer is handled before it and one after.
fn config(block: &str) -> String {
    let reference = if block == "data" { "data." } else { "" };
    format!(
        r#"
        resource "null_resource" "earlier" {{}}

        resource "value_is_known" "before" {{
          value            = "a"
          guid_seed        = "before"
          proposed_unknown = local.p
        }}
        locals {{ after_before = "file.${{value_is_known.before.result}}" }}
        {block} "fixture_file" "slow" {{
          name     = local.after_before
          wait_for = "go"
        }}
        resource "value_promise" "late" {{ value = {reference}fixture_file.slow.name }}
        resource "value_is_known" "after" {{
          value            = value_promise.late.result
          guid_seed        = "after"
          proposed_unknown = local.p
        }}
        output "answers" {{ value = [value_is_known.before.result, value_is_known.after.result] }}
        "#
    )
}

const PLAN: &[&str] = &["plan"];
const APPLY: &[&str] = &["apply", "-auto-approve"];

fn during_plan(sandbox: &Sandbox) -> Result<()> {
    survives(sandbox, "data", APPLY, Fault::KillProviders)?;
    survives(sandbox, "data", APPLY, Fault::KillCli)?;
    // While `apply` is still planning, the CLI tells no provider of Ctrl-C.
    survives(sandbox, "data", PLAN, Fault::Interrupt)
}

fn during_apply(sandbox: &Sandbox) -> Result<()> {
    for fault in [Fault::KillProviders, Fault::KillCli, Fault::Interrupt] {
        survives(sandbox, "resource", APPLY, fault)?;
    }
    Ok(())
}

fn survives(sandbox: &Sandbox, block: &str, command: &[&str], fault: Fault) -> Result<()> {
    let project = Project::with(sandbox, &config(block))?;
    project.run(&["apply", "-auto-approve", "-target=null_resource.earlier"])?;

    let errors = project.path("errors");
    let mut run = project.command(command);
    let mut cli =
        run.process_group(0).stdout(Stdio::null()).stderr(File::create(&errors)?).spawn()?;
    eventually("the slow call has begun", || project.path("waiting-for-go").exists())?;
    let group = cli.id();
    inflict(fault, group)?;
    assert!(!cli.wait()?.success(), "{fault:?} went unnoticed");
    assert!(!fs::read_to_string(errors)?.contains("Gave up"), "{fault:?} did not end the wait");
    eventually("no provider is left", || members_of(group).is_ok_and(|left| left.is_empty()))?;

    project.write("go", "")?;
    assert_eq!(project.plan("plan", &[])?.action("null_resource.earlier"), "no-op", "{fault:?}");
    assert_eq!(project.apply("plan")?["answers"], serde_json::json!([true, false]), "{fault:?}");
    project.check_no_socket_is_left()
}

/// The CLI leads the process group, so the two have one id.
fn inflict(fault: Fault, cli: u32) -> Result<()> {
    let mut kill = Command::new("kill");
    match fault {
        Fault::KillProviders => {
            let mut providers = members_of(cli)?;
            providers.retain(|id| *id != cli);
            kill.args(["-KILL", "--"]).args(providers.iter().map(u32::to_string))
        }
        Fault::KillCli => kill.args(["-KILL", "--", &cli.to_string()]),
        Fault::Interrupt => kill.args(["-INT", "--", &format!("-{cli}")]),
    };
    // A provider that is no longer needed may have ended by itself, so the status says nothing.
    kill.output()?;
    Ok(())
}

/// The running processes of a process group.
fn members_of(group: u32) -> Result<Vec<u32>> {
    let table = process::read(Command::new("ps").args(["-A", "-o", "pid=,pgid=,stat="]))?;
    let mut members = Vec::new();
    for line in table.lines() {
        let columns: Vec<_> = line.split_whitespace().collect();
        let [id, its_group, state] = columns[..] else { bail!("ps printed {line:?}") };
        let is_zombie = state.starts_with('Z');
        if its_group == group.to_string() && !is_zombie {
            members.push(id.parse()?);
        }
    }
    Ok(members)
}
