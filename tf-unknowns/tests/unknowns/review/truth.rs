//! Generated configurations, with the apply as the judge of each verdict.

use std::collections::{BTreeMap, BTreeSet};

use acceptance::scenarios;
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde_json::Value;
use testbed::sandbox::Sandbox;

use crate::project::{Project, Run, items, text};
use crate::suite::{RECENT, seeds};

scenarios![the_apply_bears_out_each_verdict @ RECENT];

const BLOCKS: usize = 60;
const CHANGE: &str = "-var=changing=new";
const MODULE: &str = r#"
variable "text" {}
data "terraform_remote_state" "it" {
  STORE
  defaults = { text = var.text }
}
output "text" { value = data.terraform_remote_state.it.outputs.text }
"#;

fn the_apply_bears_out_each_verdict(sandbox: &Sandbox) -> Result<()> {
    let mut verdicts = BTreeSet::new();
    for seed in seeds(2)? {
        let source = configuration(&mut Rng::with_seed(seed));
        verdicts
            .extend(check(sandbox, &source).with_context(|| format!("seed {seed}:\n{source}"))?);
    }
    ensure!(verdicts.len() == 4, "the seeds gave only {verdicts:?}");
    Ok(())
}

/// Returns the verdicts that were given.
fn check(sandbox: &Sandbox, source: &str) -> Result<Vec<String>> {
    let project = super::project(sandbox, &[("main.tf", source), ("read/main.tf", MODULE)])?;
    project.cli(&["apply", "-auto-approve"])?;
    let before = objects(&project)?;
    let review = Run::of(project.command("review").args(["--json", "--", CHANGE]))?.json()?;
    ensure!(items(&review["errors"]).is_empty(), "{}", review["errors"]);
    project.cli(&["apply", "-auto-approve", CHANGE])?;
    let after = objects(&project)?;

    let changes = items(&review["changes"]);
    for (address, old) in &before {
        let new = &after[address];
        let change = changes.iter().find(|change| change["address"] == **address);
        let is_borne_out = change.map_or(old == new, |change| is_borne_out(change, old, new));
        ensure!(is_borne_out, "{address} went from {old} to {new}, but: {change:?}");
    }
    Ok(changes.iter().map(|change| text(&change["verdict"]).to_owned()).collect())
}

fn is_borne_out(change: &Value, old: &Value, new: &Value) -> bool {
    let mut known = items(&change["attributes"]).iter().filter(|it| it["unknown"] == false);
    let is_as_shown = known.all(|it| {
        let path = text(&it["path"]);
        at(old, path) == it["before"] && at(new, path) == it["after"] && it["before"] != it["after"]
    });
    let is_replaced = items(&change["actions"]).len() == 2;
    let deciding = if is_replaced { "triggers_replace" } else { "input" };
    is_as_shown
        && match text(&change["verdict"]) {
            "noise" if is_replaced => old[deciding] == new[deciding],
            "noise" => old == new,
            "hidden" | "certain" => old[deciding] != new[deciding],
            _ => true,
        }
}

/// A path goes on into a string of JSON.
fn at(object: &Value, path: &str) -> Value {
    path.split('.').fold(object.clone(), |value, name| match value {
        Value::String(json) => {
            serde_json::from_str::<Value>(&json).unwrap_or_default()[name].take()
        }
        other => other[name].clone(),
    })
}

fn objects(project: &Project) -> Result<BTreeMap<String, Value>> {
    let state: Value = serde_json::from_str(&project.cli(&["show", "-json"])?)?;
    let resources = items(&state["values"]["root_module"]["resources"]).iter();
    let managed = resources.filter(|resource| resource["mode"] == "managed");
    Ok(managed.map(|it| (text(&it["address"]).to_owned(), it["values"].clone())).collect())
}

/// Reads and resources, each of which takes its values from the blocks before it.
fn configuration(rng: &mut Rng) -> String {
    let mut source = String::from(
        "variable \"changing\" { default = \"old\" }\n\
         resource \"terraform_data\" \"base\" { input = { a = \"same\", b = var.changing } }\n",
    );
    let mut values = Vec::from(["terraform_data.base.input.a", "var.changing"].map(String::from));
    let mut resources = vec!["terraform_data.base".to_owned()];
    for number in 0..BLOCKS {
        let mut value = || match rng.u8(..5) {
            0 => format!("\"text{number}\""),
            _ => values[rng.usize(..values.len())].clone(),
        };
        let (a, b) = (value(), value());
        let waited_for = &resources[rng.usize(..resources.len()) * rng.usize(..2)];
        let wait = if rng.u8(..3) > 0 { waited_for } else { "" };
        let name = format!("b{number}");
        let resource = format!("terraform_data.{name}");
        let (header, body, offers) = match rng.u8(..8) {
            0 | 1 => (
                format!("data \"terraform_remote_state\" \"{name}\""),
                format!("STORE\ndefaults = {{ a = {a} }}\ndepends_on = [{wait}]"),
                vec![format!("data.terraform_remote_state.{name}.outputs.a"); 3],
            ),
            2 => (
                format!("module \"{name}\""),
                format!("source = \"./read\"\ntext = {a}\ndepends_on = [{wait}]"),
                vec![format!("module.{name}.text"); 3],
            ),
            kind => {
                let (body, offer) = match kind {
                    3 => (format!("input = {{ a = {a}, b = {b} }}"), "input.a"),
                    4 => (format!("input = {{ a = {a}, b = {b} }}"), "output.b"),
                    5 => (format!("input = jsonencode({{ a = {a}, b = md5({b}) }})"), "id"),
                    6 => (format!("triggers_replace = {a}"), "id"),
                    _ => (format!("triggers_replace = {a}\ninput = {b}"), "input"),
                };
                let offers = vec![format!("{resource}.{offer}")];
                resources.push(resource);
                (format!("resource \"terraform_data\" \"{name}\""), body, offers)
            }
        };
        source += &format!("{header} {{\n{body}\n}}\n");
        values.extend(offers);
    }
    source
}
