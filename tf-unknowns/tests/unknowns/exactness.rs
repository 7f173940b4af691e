//! Generated configurations, with the CLI as the judge of what each gate depends on.
//!
//! One module is called once with all of its inputs unknown, and once more for each input with only
//! that one unknown. An input is a cause if the gate fails in its call, which shows in whether the
//! CLI goes on to plan what comes after the gate.

use std::collections::BTreeSet;

use acceptance::scenarios;
use anyhow::{Result, ensure};
use serde_json::Value;
use testbed::sandbox::Sandbox;

use crate::generator::Generator;
use crate::project::{Project, Run, items, text};
use crate::suite::{RECENT, seeds};

scenarios![names_every_cause_and_no_bystander @ RECENT];

const INPUTS: [&str; 4] = ["p", "q", "r", "s"];
const GATES: usize = 24;

fn names_every_cause_and_no_bystander(sandbox: &Sandbox) -> Result<()> {
    let mistakes = seeds(3)?.filter_map(|seed| check(sandbox, seed).err());
    let mistakes: Vec<_> = mistakes.map(|mistake| format!("{mistake:#}")).collect();
    ensure!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    Ok(())
}

fn check(sandbox: &Sandbox, seed: u64) -> Result<()> {
    let mut generator = Generator::new(seed, INPUTS.map(|input| format!("var.{input}")).into());
    let gates: Vec<_> = (0..GATES).map(|gate| generator.repetition(gate as u32 % 4)).collect();
    let mut files = Generator::shared_files();
    files.extend([
        ("main.tf".into(), root_module()),
        ("gates/main.tf".into(), module(&gates, &generator.blocks)),
    ]);
    let project =
        Project::initialised(sandbox, &Vec::from_iter(files.iter().map(|(a, b)| (&**a, &**b))))?;

    sandbox.command(project.path()).args(["plan", "-out=plan"]).output()?;
    let plan: Value = serde_json::from_str(&project.cli(&["show", "-json", "plan"])?)?;
    let planned: BTreeSet<_> =
        items(&plan["resource_changes"]).iter().map(|it| text(&it["address"])).collect();
    let answer = project.explain(&["--json"])?.with_code(2)?.json()?;
    ensure!(items(&answer["errors"]).is_empty(), "seed {seed} is not valid: {}", answer["errors"]);
    let inputs = Run::of(project.tool("inputs").args(["--json", "gates"]))?.with_code(0)?.json()?;

    let mut mistakes = String::new();
    for (gate, line) in gates.iter().enumerate() {
        let fails =
            |call: &str| !planned.contains(&*format!("module.{call}.terraform_data.after{gate}"));
        let causes = BTreeSet::from_iter(INPUTS.into_iter().filter(|input| fails(input)));
        let line = generator.spelled_out(line);
        // A position in a computed list, or a computed key, cannot always be told from the source.
        let may_say_one_of =
            ["[0]", "element(", "slice(", "(\"k"].iter().any(|it| line.contains(it));
        for call in INPUTS.into_iter().chain(["all"]) {
            let expected =
                causes.iter().copied().filter(|cause| call == "all" || call == *cause).collect();
            let (sure, all) = named(&answer, &format!("module.{call}.terraform_data.gate{gate}"));
            if !sure.is_subset(&expected)
                || !all.is_superset(&expected)
                || all != expected && !may_say_one_of
            {
                mistakes += &format!("in {call}, {expected:?} but {sure:?} of {all:?}: {line}\n");
            }
        }
        let is_listed =
            |cause: &&str| items(&inputs["inputs"]).iter().any(|it| it["name"] == *cause);
        ensure!(causes.iter().all(is_listed), "seed {seed}: inputs leaves out one of {causes:?}");
    }
    ensure!(mistakes.is_empty(), "seed {seed}:\n{mistakes}");
    Ok(())
}

/// The causes that are given as exact, and then all of them.
fn named<'a>(answer: &'a Value, gate: &str) -> (BTreeSet<&'a str>, BTreeSet<&'a str>) {
    let problems = items(&answer["problems"]).iter().filter(|problem| problem["address"] == gate);
    let causes: Vec<_> = problems.flat_map(|problem| items(&problem["causes"])).collect();
    let name = |cause: &&'a Value| text(&cause["address"]).trim_start_matches("terraform_data.");
    (
        causes.iter().filter(|it| it["exact"] == true).map(name).collect(),
        causes.iter().map(name).collect(),
    )
}

fn root_module() -> String {
    let mut text = String::new();
    for input in INPUTS {
        text += &format!("resource \"terraform_data\" \"{input}\" {{ input = \"{input}\" }}\n");
    }
    for call in INPUTS.into_iter().chain(["all"]) {
        let arguments = INPUTS.map(|input| match call == "all" || call == input {
            true => format!("  {input} = terraform_data.{input}.output\n"),
            false => format!("  {input} = \"{input}\"\n"),
        });
        text +=
            &format!("module \"{call}\" {{\n  source = \"./gates\"\n{}}}\n", arguments.concat());
    }
    text
}

fn module(gates: &[String], blocks: &[String]) -> String {
    let mut text =
        INPUTS.map(|input| format!("variable \"{input}\" {{ type = string }}\n")).concat();
    for (gate, line) in gates.iter().enumerate() {
        text += &format!("resource \"terraform_data\" \"gate{gate}\" {{\n  {line}\n}}\n");
        text += &format!(
            "resource \"terraform_data\" \"after{gate}\" {{ depends_on = [terraform_data.gate{gate}] }}\n"
        );
    }
    text + &blocks.join("\n") + "\n"
}
