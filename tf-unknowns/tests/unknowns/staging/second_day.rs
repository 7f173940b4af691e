//! Generated stacks, and a change to each on the day after it was applied.
//!
//! The judge is the CLI: a twin with its keys spelled out takes the same change in one plain apply.
//! Both must lose the same objects, each once, and a network refuses to go while it is in use.

use std::collections::BTreeMap;

use acceptance::scenarios;
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde_json::{Value, json};
use testbed::files;
use testbed::sandbox::Sandbox;

use super::{applies, apply, check_next_plan_is_empty};
use crate::project::{Project, items, text};
use crate::suite::{RECENT, seeds};

scenarios![loses_just_what_a_plain_apply_would @ RECENT];

/// In each text, `«ours|twin»` gives the two spellings, and `‹a|b›` is a choice of the seed's.
const BASE: &str = r#"
variable "nets" { type = map(number) }
variable "revisions" { type = map(number) }
resource "terraform_data" "net" {
  for_each         = var.nets
  input            = { label = "net-${each.key}" }
  triggers_replace = each.value
  lifecycle { create_before_destroy = ‹false|false|true› }
  provisioner "local-exec" {
    when    = destroy
    command = "! ls in-use-${self.id}-* 2>/dev/null"
  }
}
locals {
  ids  = { for name, net in terraform_data.net : name => net.id }
  keys = «{ for name, id in local.ids : id => name }|{ for name, id in local.ids : name => name }»
}
resource "terraform_data" "release" { input = { label = "release", revision = var.revisions.release } }
"#;

/// An object that lives in the network `NET`.
const USER: &str = r#"
  triggers_replace = NET
  provisioner "local-exec" { command = "touch in-use-${self.triggers_replace}-${self.id}" }
  provisioner "local-exec" {
    when    = destroy
    command = "rm in-use-${self.triggers_replace}-${self.id}"
  }
"#;

/// Each part is the files that it adds.
const PARTS: [&[(&str, &str)]; 7] = [
    &[(
        "keyed.tf",
        r#"
resource "terraform_data" "attachment" {
  for_each = local.keys
  input    = { label = "attachment-${each.value}" }
  USER(local.ids[each.value])
}
resource "terraform_data" "route" {
  for_each         = { for key, it in terraform_data.attachment : «it.id|key» => it }
  input            = { label = "route-${each.value.input.label}" }
  triggers_replace = each.value.id
}
resource "terraform_data" "monitor" { input = { label = "monitor", keys = keys(terraform_data.attachment) } }
"#,
    )],
    &[
        (
            "called.tf",
            r#"
module "tenant" {
  source   = "./tenant"
  for_each = local.keys
  name     = each.value
  net      = local.ids[each.value]
}
"#,
        ),
        (
            "tenant/main.tf",
            r#"
variable "name" {}
variable "net" {}
resource "terraform_data" "host" {
  input = { label = "host-${var.name}" }
  USER(var.net)
}
"#,
        ),
    ],
    &[(
        "counted.tf",
        r#"
resource "terraform_data" "gateway" {
  count = «length(compact(values(local.ids)))|length(local.ids)»
  input = { label = "gateway-${count.index}" }
  USER(«compact(values(local.ids))|values(local.ids)»[count.index])
}
resource "terraform_data" "alarm" {
  input = { label = "alarm" }
  lifecycle { replace_triggered_by = [terraform_data.gateway] }
}
"#,
    )],
    &[(
        "plain.tf",
        r#"
resource "terraform_data" "bastion" {
  input = { label = "bastion" }
  USER(local.ids["‹a|b›"])
}
"#,
    )],
    &[
        (
            "triggered.tf",
            r#"
resource "terraform_data" "server" {
  count = «terraform_data.release.output != null ? 1 : 0|1»
  input = { label = "server" }
  ‹lifecycle { replace_triggered_by = [terraform_data.release] }|›
}
resource "terraform_data" "cache" {
  input      = { label = "cache" }
  depends_on = [terraform_data.server]
  lifecycle { replace_triggered_by = [terraform_data.release‹|.id|.input›] }
}
"#,
        ),
        (
            "triggered_override.tf",
            r#"
resource "terraform_data" "server" {
  lifecycle { replace_triggered_by = [‹terraform_data.release|›] }
}
"#,
        ),
    ],
    &[
        (
            "peers.tf",
            r#"
module "peer" {
  source   = "./peer"
  for_each = toset(["east", "west"])
  name     = each.key
  revision = var.revisions[each.key]
  other    = each.key == "east" ? module.peer["west"].id : module.peer["east"].id
}
"#,
        ),
        (
            "peer/main.tf",
            r#"
variable "name" {}
variable "revision" {}
variable "other" {}
resource "terraform_data" "net" {
  input            = { label = "peer-${var.name}" }
  triggers_replace = var.revision
  # A plain apply keeps no order between the instances of one module.
  provisioner "local-exec" {
    when    = destroy
    command = "«! ls in-use-${self.id}-* 2>/dev/null|true»"
  }
}
resource "terraform_data" "link" {
  for_each = toset([«var.other|"other"»])
  input    = { label = "link-${var.name}" }
  USER(var.other)
}
output "id" { value = terraform_data.net.id }
"#,
        ),
    ],
    &[(
        "needless.tf",
        r#"
resource "terraform_data" "key" {
  input            = { label = "spared" }
  triggers_replace = terraform_data.release.output.label
}
"#,
    )],
];

fn loses_just_what_a_plain_apply_would(sandbox: &Sandbox) -> Result<()> {
    let seeds = seeds(2)?;
    let mut losses = 0;
    for seed in seeds.clone() {
        losses += check(sandbox, seed).with_context(|| format!("seed {seed}"))?;
    }
    ensure!(losses as u64 > 2 * seeds.end, "the changes are too mild to prove anything");
    Ok(())
}

fn check(sandbox: &Sandbox, seed: u64) -> Result<usize> {
    let mut random = Rng::with_seed(seed);
    let parts = PARTS.into_iter().filter(|_| random.u8(..4) > 0).collect::<Vec<_>>();
    let files = [("main.tf", BASE)].into_iter().chain(parts.into_iter().flatten().copied());
    let files: Vec<_> = files.map(|(name, text)| (name, chosen(text, &mut random))).collect();
    let [ours, twin] = [0, 1].map(|side| {
        let spelled = |text| with_users(&picked(text, '«', '»', |_| side));
        let files: Vec<_> = files.iter().map(|(name, text)| (*name, spelled(text))).collect();
        Project::initialised(sandbox, &Vec::from_iter(files.iter().map(|(a, b)| (*a, &**b))))
    });
    let (ours, twin) = (ours?, twin?);

    let first = json!({ "nets": { "a": 1, "b": 1, "c": 1 }, "revisions": { "release": 1, "east": 1, "west": 1 } });
    let mut second = first.clone();
    for group in second.as_object_mut().into_iter().flat_map(|it| it.values_mut()) {
        group
            .as_object_mut()
            .into_iter()
            .flatten()
            .for_each(|(_, it)| *it = random.u8(1..=2).into());
    }
    match random.u8(..4) {
        0 => second["nets"]["d"] = 1.into(),
        1 => _ = second["nets"].as_object_mut().map(|nets| nets.remove("c")),
        _ => {}
    }

    let mut lost = Vec::new();
    for variables in [first, second] {
        let staged = lost_in(&ours, &variables, || Ok(apply(&ours, &[])?.with_code(0)?.stdout))?;
        lost = lost_in(&twin, &variables, || twin.cli(&["apply", "-auto-approve"]))?;
        lost.retain(|label| label != "spared");
        ensure!(staged == lost, "we lost {staged:?}, and a plain apply {lost:?}");
        ensure!(labels(&ours)? == labels(&twin)?, "the two have different objects");
    }
    check_next_plan_is_empty(&ours)?;
    Ok(lost.len())
}

/// The labels of the objects that an apply destroys or replaces.
fn lost_in(
    project: &Project,
    variables: &Value,
    run: impl Fn() -> Result<String>,
) -> Result<Vec<String>> {
    files::write(&project.file("terraform.tfvars.json"), variables.to_string())?;
    let before = objects(project)?;
    let output = run()?;
    let after = objects(project)?;
    let gone = before.into_iter().filter(|(id, _)| !after.contains_key(id));
    let mut lost: Vec<_> = gone.map(|(_, label)| label).collect();
    lost.sort();
    let stages = applies(&output);
    let destructions = stages.iter().flat_map(|it| it.split(' ')).filter(|it| it.starts_with('-'));
    ensure!(destructions.count() == lost.len(), "something was destroyed twice: {stages:#?}");
    Ok(lost)
}

fn labels(project: &Project) -> Result<Vec<String>> {
    let mut labels: Vec<_> = objects(project)?.into_values().collect();
    labels.sort();
    Ok(labels)
}

/// The label of each object in the state, by its id.
fn objects(project: &Project) -> Result<BTreeMap<String, String>> {
    let Ok(state) = std::fs::read(project.file("terraform.tfstate")) else {
        return Ok(BTreeMap::new());
    };
    let state: Value = serde_json::from_slice(&state)?;
    let instances = items(&state["resources"]).iter().flat_map(|it| items(&it["instances"]));
    let labelled =
        |it: &Value| (text(&it["id"]).into(), text(&it["input"]["value"]["label"]).into());
    Ok(instances.map(|instance| labelled(&instance["attributes"])).collect())
}

fn chosen(text: &str, random: &mut Rng) -> String {
    picked(text, '‹', '›', |count| random.usize(..count))
}

/// Keeps one of the alternatives between each pair of marks.
fn picked(text: &str, open: char, close: char, mut pick: impl FnMut(usize) -> usize) -> String {
    let mut result = String::new();
    for (position, piece) in text.split([open, close]).enumerate() {
        let alternatives: Vec<_> = piece.split('|').collect();
        result += if position % 2 == 0 { piece } else { alternatives[pick(alternatives.len())] };
    }
    result
}

fn with_users(text: &str) -> String {
    let line =
        |line: &str| match line.trim().strip_prefix("USER(").and_then(|it| it.strip_suffix(')')) {
            Some(net) => USER.replace("NET", net),
            None => format!("{line}\n"),
        };
    text.lines().map(line).collect()
}
