//! `tf-unknowns apply` and `tf-unknowns plan`.

mod case;
mod convergence;
mod import;
mod pipeline;
mod running;
mod second_day;
mod signals;
mod surroundings;
mod terminal;

use std::process::Command;

use anyhow::{Result, ensure};
use regex_lite::Regex;

use crate::project::{Project, Run};
use crate::suite::Suite;

pub fn add_all(suite: &mut Suite) -> Result<()> {
    for scenarios in [
        convergence::SCENARIOS,
        import::SCENARIOS,
        pipeline::SCENARIOS,
        surroundings::SCENARIOS,
        second_day::SCENARIOS,
        signals::SCENARIOS,
        terminal::SCENARIOS,
    ] {
        suite.add_scenarios(scenarios);
    }
    case::add_all(suite)
}

/// `b` has to wait for `a`.
const TWO_STAGES: &str = r#"
resource "terraform_data" "a" { input = "key" }
resource "terraform_data" "b" { for_each = toset([terraform_data.a.output]) }
"#;

fn apply(project: &Project, plan_options: &[&str]) -> Result<Run> {
    let mut command = project.command("apply");
    Run::of(command.args(["--auto-approve", "--", "-no-color"]).args(plan_options))
}

/// What the CLI says that it did in each apply, such as `+a ~b -c <d`, where `<` is an import.
fn applies(output: &str) -> Vec<String> {
    let verbs = [
        (": Creation complete", '+'),
        (": Modifications complete", '~'),
        (": Destruction complete", '-'),
        (": Import complete", '<'),
    ];
    let id = Regex::new("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}").expect("the pattern is valid");
    let change = |line: &str| {
        let (address, sign) =
            verbs.iter().find_map(|(verb, sign)| Some((line.split_once(verb)?.0, sign)))?;
        let address = id.replace_all(address, "ID");
        Some(format!("{sign}{}", address.replace("terraform_data.", "").replace('"', "")))
    };
    let summary = |text: &str| {
        let mut changes: Vec<_> = text.lines().filter_map(change).collect();
        changes.sort();
        changes.join(" ")
    };
    let mut applies: Vec<_> = output.split(" complete! Resources: ").map(summary).collect();
    // What follows the last one is an apply that failed, or nothing.
    applies.pop_if(|rest| rest.is_empty());
    applies
}

fn check_applies(output: &str, expected: &[impl AsRef<str>]) -> Result<()> {
    let (applies, expected) = (applies(output), Vec::from_iter(expected.iter().map(AsRef::as_ref)));
    ensure!(applies == expected, "it applied {applies:?}, not {expected:?}\n{output}");
    Ok(())
}

fn check_next_plan_is_empty(project: &Project) -> Result<()> {
    project.cli(&["plan", "-detailed-exitcode"]).map(drop)
}

/// Gives a command the folder and the environment of another.
fn in_place_of(model: &Command, mut command: Command) -> Command {
    for (name, value) in model.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command.current_dir(model.get_current_dir().expect("a project's commands have a folder"));
    command
}
