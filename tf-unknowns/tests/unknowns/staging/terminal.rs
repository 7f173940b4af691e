//! No stage is applied without a yes.

use acceptance::scenarios;
use anyhow::Result;
use testbed::sandbox::Sandbox;

use super::running::Running;
use super::{TWO_STAGES, check_applies, check_next_plan_is_empty};
use crate::project::{Project, Run};
use crate::suite::RECENT;

scenarios![each_stage_needs_its_own_yes @ RECENT, a_yes_from_a_pipe_is_none @ RECENT];

pub const QUESTION: &str = "Only 'yes' approves it";
const NONE: [&str; 0] = [];

fn each_stage_needs_its_own_yes(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("main.tf", TWO_STAGES)])?;
    let answering = |answers: &[&str]| {
        let mut running = Running::on_terminal(&project, "")?;
        for (times, answer) in (1..).zip(answers) {
            running.wait_for(QUESTION, times)?;
            running.press(answer)?;
        }
        running.end()
    };
    let run = answering(&["y\n"])?.with_code(1)?.says("Nothing was applied")?;
    let run = run.says("A preview of all the stages")?.says(r#"terraform_data.b["(unknown)"]"#)?;
    check_applies(&run.stdout, &NONE)?;
    let run = answering(&["yes\n", "no\n"])?.with_code(1)?;
    check_applies(
        &run.says("Applied stage 1: terraform_data.a\nThe rest is not")?.stdout,
        &["+a"],
    )?;
    check_applies(&answering(&["yes\n"])?.with_code(0)?.stdout, &["+b[key]"])?;
    check_next_plan_is_empty(&project)?;
    // With nothing to do there is nothing to ask.
    check_applies(&answering(&[])?.with_code(0)?.says("No changes")?.stdout, &NONE)
}

fn a_yes_from_a_pipe_is_none(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("main.tf", TWO_STAGES)])?;
    let mut running = Running::without_terminal(&project, "")?;
    // It fails if the run has ended already, which is as good.
    _ = running.press("yes\nyes\n");
    check_applies(&running.end()?.with_code(1)?.says("no terminal")?.stdout, &NONE)?;

    let mut command = project.command("apply");
    command.env("TF_CLI_ARGS_apply", "-auto-approve -no-color");
    let run = Run::of(&mut command)?.with_code(1)?.says("no terminal")?;
    check_applies(&run.stdout, &NONE)
}
