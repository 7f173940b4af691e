//! Generated configurations, whose names, operators and comments are chosen to trip an edit up.

use acceptance::scenarios;
use anyhow::{Context, Result};
use fastrand::Rng;
use testbed::sandbox::Sandbox;

use super::oracle::Case;
use crate::suite::{RECENT, seeds};

scenarios![a_fixed_configuration_makes_what_the_original_makes @ RECENT];

const GATES: usize = 10;
/// Those that the remedies would choose for their own loops.
const NAMES: [&str; 6] = ["index", "bits", "key", "it", "index_2", "zone"];
/// Unknown in the first plan, and again when `rev` changes. Only `range` and `b` then differ.
const CAUSES: &str = r#"variable "rev" { default = 1 }
resource "terraform_data" "seed" { input = { rev = var.rev, zones = ["x", "y${var.rev}"] } }
resource "terraform_data" "range" { input = "10.${terraform_data.seed.output.rev}" }
resource "terraform_data" "first" { input = "a" }
resource "terraform_data" "a" { input = terraform_data.first.output }
resource "terraform_data" "b" {
  count = var.rev
  input = "${terraform_data.first.output}-${count.index}"
}
"#;

fn a_fixed_configuration_makes_what_the_original_makes(sandbox: &Sandbox) -> Result<()> {
    for seed in seeds(1)? {
        let mut random = Rng::with_seed(seed);
        let gates: String = (0..GATES).map(|number| gate(number, &mut random)).collect();
        let comments = gates.match_indices("/* ").map(|(at, _)| gates[at..at + 10].to_owned());
        let case = Case {
            writes: comments.collect(),
            files: [("main.tf".to_owned(), format!("{CAUSES}{gates}"))].into(),
            accept: "--accept known_keys --accept coalesce".to_owned(),
            change: "-var=rev=2".to_owned(),
            ..Case::default()
        };
        case.run(sandbox).with_context(|| format!("seed {seed}:\n{gates}"))?;
    }
    Ok(())
}

fn gate(number: usize, random: &mut Rng) -> String {
    let (value, body) = match number % 5 {
        0 => (ranges(random), "count = length(VALUE)\n  input = VALUE[count.index]"),
        1 => (tried(random), "for_each = VALUE\n  input = [each.key, each.value]"),
        2 => (set(random), "for_each = VALUE\n  input = \"${each.key}/${each.value}\""),
        3 => (
            keyed(random),
            "for_each = VALUE\n  input = [!(each.key == \"a\"), each.key, each.value]",
        ),
        _ => (counted(random), "count = VALUE\n  input = count.index"),
    };
    let (locals, body) = match random.bool() || body.matches("VALUE").count() > 1 {
        true => (
            format!("locals {{\n  value{number} = {value}\n}}\n"),
            body.replace("VALUE", &format!("local.value{number}")),
        ),
        false => (String::new(), body.replace("VALUE", &value)),
    };
    format!("{locals}resource \"terraform_data\" \"gate{number}\" {{\n  {body}\n}}\n")
}

fn ranges(random: &mut Rng) -> String {
    let (outer, inner) = (pick(random, &NAMES), pick(random, &NAMES));
    let sizes = match random.bool() {
        true => format!("[for {inner} in range(var.rev + 1) : {}]...", random.u8(2..6)),
        false => Vec::from_iter((0..3).map(|_| random.u8(3..8).to_string())).join(", "),
    };
    let range = format!("\"${{terraform_data.range.output}}.${{{outer} * 64}}.0/18\"");
    format!("flatten([for {outer} in [1, 2] : cidrsubnets({range},{}{sizes})])", gap(random))
}

fn tried(random: &mut Rng) -> String {
    let map = "{ range = terraform_data.range.output, fixed = \"f\" }";
    let call = format!("try({}{map}, {{}})", gap(random));
    match random.bool() {
        true => format!("merge({call}, {{ more = \"m\" }})"),
        false => format!("var.rev > 0 ? {call} : {{}}"),
    }
}

fn set(random: &mut Rng) -> String {
    let (name, gap) = (pick(random, &NAMES), gap(random));
    match random.u8(0..4) {
        0 => format!("toset([{gap}(terraform_data.a.output), \"fixed\"])"),
        1 => format!("toset({gap}terraform_data.b[*].output)"),
        2 => format!("toset([{gap}for {name} in terraform_data.b : (\"${{{name}.output}}\")])"),
        _ => format!("toset({gap}terraform_data.seed.output.zones)"),
    }
}

fn keyed(random: &mut Rng) -> String {
    let name = pick(random, &NAMES);
    let key = pick(random, &["N", "upper(N)", "\"k-${N}\"", "var.rev > 0 ? N : \"none\""]);
    let key = key.replace('N', name);
    let list = pick(random, &["terraform_data.b[*].output", "[terraform_data.a.output]"]);
    format!("{{ for {name} in {list} :{}{key} => {name} }}", gap(random))
}

fn counted(random: &mut Rng) -> String {
    let test = pick(
        random,
        &["terraform_data.range.output != null", "!(\"\" == terraform_data.range.output)"],
    );
    format!("(1 + ({}{test} ? var.rev : 0)) * 2", gap(random))
}

/// What can stand between two words inside brackets. A comment is ten characters long.
fn gap(random: &mut Rng) -> String {
    match random.u8(0..3) {
        0 => " ".to_owned(),
        1 => "\n    ".to_owned(),
        _ => format!(" /* {} */ ", random.u16(1000..9999)),
    }
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}
