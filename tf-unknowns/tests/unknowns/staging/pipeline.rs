//! The example, its pipeline loop, and what the CLI is asked to do.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use acceptance::{root, scenarios};
use anyhow::{Context, Result, ensure};
use testbed::files;
use testbed::sandbox::Sandbox;

use super::{TWO_STAGES, applies, apply, check_next_plan_is_empty};
use crate::project::{Project, Run};
use crate::suite::RECENT;

scenarios![
    the_example_is_explained_and_then_applied @ RECENT,
    the_loop_of_the_page_applies_the_example_and_stops_on_a_refusal @ RECENT,
    each_plan_and_apply_gets_the_options_once @ RECENT,
];

fn the_example_is_explained_and_then_applied(sandbox: &Sandbox) -> Result<()> {
    let project = example(sandbox)?;
    project.explain(&[])?.with_code(2)?.says("terraform_data.cluster")?;
    let run = apply(&project, &[])?.with_code(0)?.says(
        "Applied stage 1: terraform_data.cluster\n\
         Applied stage 2: everything\n\
         The whole configuration is applied.\n",
    )?;
    run.says("the for_each of module.dns.terraform_data.record waits for terraform_data.cluster")?
        .says("# terraform_data.cluster will be created")?
        .says("terraform_data.cluster: Refreshing state...")?;
    check_next_plan_is_empty(&project)
}

fn the_loop_of_the_page_applies_the_example_and_stops_on_a_refusal(
    sandbox: &Sandbox,
) -> Result<()> {
    let project = example(sandbox)?;
    let script = fs::read_to_string(project.file("pipeline.sh"))?;
    let page = fs::read_to_string(root().join("docs/staging.md"))?;
    ensure!(page.contains(&script), "the page has another loop");

    let run = pipeline(&project, "")?.with_code(0)?;
    let applies = applies(&run.stdout);
    ensure!(applies.len() == 2 && applies[0] == "+cluster", "it applied {applies:?}");
    check_next_plan_is_empty(&project)?;

    let user = "input = terraform_data.cluster.id\ndepends_on = [module.dns]";
    files::write(
        &project.file("user.tf"),
        format!("resource \"terraform_data\" \"user\" {{\n{user}\n}}\n"),
    )?;
    project.cli(&["apply", "-auto-approve"])?;
    let run = pipeline(&project, "-replace=terraform_data.cluster")?.with_code(1)?;
    ensure!(!run.says("is refused")?.stdout.contains("Apply complete"), "a stale plan was applied");
    Ok(())
}

/// The CLI's own log tells which arguments it ran with.
fn each_plan_and_apply_gets_the_options_once(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("main.tf", TWO_STAGES)])?;
    let plans_and_applies = || -> Result<Vec<String>> {
        let log = project.file("log");
        files::write(&log, "")?;
        let mut command = project.command("apply");
        command.args(["-auto-approve", "--", "-parallelism", "3"]);
        command.env("TF_CLI_ARGS", "-lock-timeout=7s").env("TF_LOG", "info");
        Run::of(command.env("TF_LOG_PATH", &log))?.with_code(0)?;
        let log = fs::read_to_string(log)?;
        let calls = log.lines().filter_map(|line| line.split_once("CLI command args: []string{\""));
        let mut verbs = Vec::new();
        for (verb, rest) in calls.filter_map(|(_, call)| call.split_once('"')) {
            let counts = ["-parallelism=3", "-lock-timeout=7s"].map(|it| rest.matches(it).count());
            if matches!(verb, "plan" | "apply") {
                ensure!(counts == [1, 1], "{verb} got {rest}");
                verbs.push(verb.to_owned());
            }
        }
        Ok(verbs)
    };
    assert_eq!(plans_and_applies()?, ["plan", "plan", "apply", "plan", "apply"]);
    assert_eq!(plans_and_applies()?, ["plan", "apply"]);
    Ok(())
}

fn example(sandbox: &Sandbox) -> Result<Project<'_>> {
    let project = Project::new(sandbox, &[])?;
    files::copy_tree(&root().join("examples/staged"), project.path())?;
    project.cli(&["init"])?;
    Ok(project)
}

fn pipeline(project: &Project, plan_options: &str) -> Result<Run> {
    let tool = project.tool("plan");
    let folder = Path::new(tool.get_program()).parent().context("it is in no folder")?;
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&path)))?;
    let mut bash = super::in_place_of(&tool, Command::new("bash"));
    bash.arg("pipeline.sh").env("PATH", path).env("CLI", &project.sandbox.cli.path);
    Run::of(bash.env("TF_CLI_ARGS", "-no-color").env("TF_CLI_ARGS_plan", plan_options))
}
