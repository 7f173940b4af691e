//! Ctrl-C, a hang-up and a kill, between stages and inside one.

use std::fs;

use acceptance::{eventually, scenarios};
use anyhow::{Result, ensure};
use testbed::files;
use testbed::sandbox::Sandbox;

use super::running::Running;
use super::terminal::QUESTION;
use super::{TWO_STAGES, apply, check_applies, check_next_plan_is_empty};
use crate::project::Project;
use crate::suite::RECENT;

scenarios![
    ctrl_c_on_a_terminal_reaches_the_cli_once @ RECENT,
    a_signal_to_the_tool_alone_reaches_the_cli_once @ RECENT,
    a_hang_up_without_a_terminal_is_outlived @ RECENT,
    a_kill_inside_a_stage_lets_the_cli_finish_it @ RECENT,
    ctrl_c_or_a_kill_between_stages_loses_nothing @ RECENT,
];

/// The first stage waits for the file `go`, for up to two minutes. It ignores Ctrl-C, or else the
/// CLI could fail for that reason before it has heard the signal itself.
const SLOW: &str = r#"
resource "terraform_data" "a" {
  input = "key"
  provisioner "local-exec" {
    command = "trap '' INT; echo is $0 waiting; for _ in $(seq 1200); do [ -e go ] && break; sleep 0.1; done"
  }
}
resource "terraform_data" "b" { for_each = toset([terraform_data.a.output]) }
"#;

/// That this is seen before the stage ends also shows that the output is live.
const WAITING: &str = "sh waiting";

fn ctrl_c_on_a_terminal_reaches_the_cli_once(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("main.tf", SLOW)])?;
    let mut running = Running::on_terminal(&project, "--auto-approve")?;
    running.wait_for(WAITING, 1)?;
    running.press("\x03")?;
    check_ends_cleanly(running, &project)?;
    carry_on(&project, &["+a -a", "+b[key]"])
}

fn a_signal_to_the_tool_alone_reaches_the_cli_once(sandbox: &Sandbox) -> Result<()> {
    for signal in ["INT", "TERM"] {
        let project = Project::new(sandbox, &[("main.tf", SLOW)])?;
        let running = Running::without_terminal(&project, "--auto-approve")?;
        running.wait_for(WAITING, 1)?;
        running.signal(signal)?;
        check_ends_cleanly(running, &project)?;
    }
    Ok(())
}

fn a_hang_up_without_a_terminal_is_outlived(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("main.tf", SLOW)])?;
    let running = Running::without_terminal(&project, "--auto-approve")?;
    running.wait_for(WAITING, 1)?;
    running.signal("HUP")?;
    files::write(&project.file("go"), "")?;
    check_applies(&running.end()?.with_code(0)?.stdout, &["+a", "+b[key]"])
}

fn a_kill_inside_a_stage_lets_the_cli_finish_it(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("main.tf", SLOW)])?;
    let running = Running::without_terminal(&project, "--auto-approve")?;
    running.wait_for(WAITING, 1)?;
    running.signal("KILL")?;
    running.end()?.with_code(-1)?;
    files::write(&project.file("go"), "")?;
    let output = || fs::read_to_string(project.file("output")).unwrap_or_default();
    eventually("the CLI has finished", || output().contains("Apply complete!"))?;
    carry_on(&project, &["+b[key]"])
}

fn ctrl_c_or_a_kill_between_stages_loses_nothing(sandbox: &Sandbox) -> Result<()> {
    for is_killed in [false, true] {
        let project = Project::new(sandbox, &[("main.tf", TWO_STAGES)])?;
        let mut running = Running::on_terminal(&project, "")?;
        running.wait_for(QUESTION, 1)?;
        running.press("yes\n")?;
        running.wait_for(QUESTION, 2)?;
        if is_killed {
            running.signal("KILL")?;
            running.end()?.with_code(128 + 9)?;
        } else {
            running.press("\x03")?;
            running.end()?.with_code(1)?.says("interrupted\nApplied stage 1: terraform_data.a")?;
            check_no_plan_is_left(&project)?;
        }
        carry_on(&project, &["+b[key]"])?;
    }
    Ok(())
}

fn check_ends_cleanly(running: Running, project: &Project) -> Result<()> {
    let output = running.end()?.with_code(1)?.says("Stage 1 may be partly applied")?.stdout;
    let is_heard_once =
        output.matches("Interrupt received").count() == 1 && !output.contains("Two interrupts");
    ensure!(is_heard_once, "the CLI did not hear it once:\n{output}");
    ensure!(!project.file(".terraform.tfstate.lock.info").exists(), "the lock is still held");
    check_no_plan_is_left(project)
}

fn check_no_plan_is_left(project: &Project) -> Result<()> {
    for entry in fs::read_dir(project.path())? {
        let name = entry?.file_name();
        ensure!(!name.to_string_lossy().starts_with("tf-unknowns-"), "{name:?} is left behind");
    }
    Ok(())
}

fn carry_on(project: &Project, applies: &[&str]) -> Result<()> {
    files::write(&project.file("go"), "")?;
    check_applies(&apply(project, &["-lock-timeout=60s"])?.with_code(0)?.stdout, applies)?;
    check_next_plan_is_empty(project)
}
