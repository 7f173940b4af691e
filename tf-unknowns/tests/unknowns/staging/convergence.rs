//! Generated configurations of several layers, each of which has gates over the one before.
//!
//! The judge is a twin that reads `input` in place of `output`, and so needs only one plain apply.

use acceptance::scenarios;
use anyhow::{Context, Result, ensure};
use testbed::sandbox::Sandbox;

use super::{applies, apply, check_next_plan_is_empty};
use crate::generator::Generator;
use crate::project::Project;
use crate::suite::{RECENT, seeds};

scenarios![takes_no_more_stages_than_there_are_layers @ RECENT];

const GATES: u32 = 3;

fn takes_no_more_stages_than_there_are_layers(sandbox: &Sandbox) -> Result<()> {
    let mut most_stages = 0;
    for seed in seeds(2)? {
        most_stages =
            most_stages.max(check(sandbox, seed).with_context(|| format!("seed {seed}"))?);
    }
    ensure!(most_stages > 2, "the configurations are too easy to prove anything");
    Ok(())
}

fn check(sandbox: &Sandbox, seed: u64) -> Result<usize> {
    let layers = 3 + seed % 2;
    let project = project(sandbox, seed, layers, "output")?;
    let stages = applies(&apply(&project, &[])?.with_code(0)?.stdout);
    ensure!(stages.len() as u64 <= layers, "{layers} layers took {stages:#?}");
    check_next_plan_is_empty(&project)?;

    let twin = self::project(sandbox, seed, layers, "input")?;
    let expected = applies(&twin.cli(&["apply", "-auto-approve"])?);
    ensure!(changes(&stages) == changes(&expected), "{stages:#?} is not {expected:#?}");
    Ok(stages.len())
}

fn changes(applies: &[String]) -> Vec<&str> {
    let mut changes: Vec<_> = applies.iter().flat_map(|apply| apply.split_whitespace()).collect();
    changes.sort_unstable();
    changes
}

/// The first layer is in the root module. Each of the others is a module, repeated or not.
fn project<'a>(sandbox: &'a Sandbox, seed: u64, layers: u64, read: &str) -> Result<Project<'a>> {
    let mut files = Generator::shared_files();
    let mut root = ["p", "q"].map(|it| resource(it, &format!("input = \"{it}\""))).concat();
    let mut before = ["p", "q"].map(|it| format!("terraform_data.{it}.{read}"));
    for layer in 1..layers {
        let (repetition, key) =
            [("", ""), ("for_each = toset([\"x\", \"y\"])", "[\"y\"]"), ("count = 2", "[0]")]
                [((seed + layer) % 3) as usize];
        let [p, q] = &before;
        root += &format!(
            "module \"layer{layer}\" {{\n  source = \"./layer{layer}\"\n  {repetition}\n  p = {p}\n  q = {q}\n}}\n"
        );
        before = ["p", "q"].map(|it| format!("module.layer{layer}{key}.{it}"));
        files.push((format!("layer{layer}/main.tf"), module(seed * layers + layer, read)));
    }
    files.push(("main.tf".into(), format!("{root}output \"p\" {{ value = {} }}\n", before[0])));
    Project::initialised(sandbox, &Vec::from_iter(files.iter().map(|(a, b)| (&**a, &**b))))
}

/// One output is made of a gate's instances, and the other comes after a gate.
fn module(seed: u64, read: &str) -> String {
    let mut generator = Generator::new(seed, vec!["var.p".into(), "var.q".into()]);
    let mut text = ["p", "q"].map(|it| format!("variable \"{it}\" {{ type = string }}\n")).concat();
    for gate in 0..GATES {
        let body = format!("{}\n  input = \"g\"", generator.repetition(gate));
        text += &resource(&format!("gate{gate}"), &body);
    }
    text += &resource("after", "input = \"q${length(terraform_data.gate1)}\"");
    text += &format!(
        "output \"p\" {{ value = join(\"\", concat([\"p\"], [for it in terraform_data.gate0 : it.{read}])) }}\n\
         output \"q\" {{ value = terraform_data.after.{read} }}\n"
    );
    text + &generator.blocks.join("\n") + "\n"
}

fn resource(name: &str, body: &str) -> String {
    format!("resource \"terraform_data\" \"{name}\" {{\n  {body}\n}}\n")
}
