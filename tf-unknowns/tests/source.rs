//! Reading a configuration, and what can be told from it without a plan.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;
use testbed::files;
use tf_unknowns::explain::file_reads;
use tf_unknowns::source::Configuration;
use tf_unknowns::source::expr::{Expr, Kind};
use tf_unknowns::terraform::Product;

/// Expressions that the CLI accepts and the parser alone does not, and the strings in each.
const RESPELLED: &[(&str, &[&str])] = &[
    (r#"{ a = "x", A = "y", a = "z", a : "w" }"#, &["a", "x", "A", "y", "a", "z", "a", "w"]),
    (r#"{ "é=" = 1, "é=" = 2, "" = 3, "" = 4 }"#, &["é=", "é=", "", ""]),
    (r#"{ (var.k == "a") = 1, (var.k == "a") = 2 }"#, &["k", "a", "k", "a"]),
    ("<<E\nE starts a line,\n  E.g. so\nE\n", &["E starts a line,\n  E.g. so\n"]),
    ("<<EOT\nx\nEOT # no comment\ncat <<EOT > a\nEOT\n", &["x\nEOT # no comment\ncat <<EOT > a\n"]),
    ("<<-EOT\n  x\n  EOT\"\n  EOT\n", &["x\nEOT\"\n"]),
    ("[<<E\nE\n, <<E\nx\nE\n]", &["", "x\n"]),
    ("{ for k in true ?\n[] :\n[] : k => { a = 1, a = 2 } }", &["a", "a"]),
];

#[test]
fn what_the_cli_accepts_is_read_and_no_position_moves() -> Result<()> {
    for (expression, expected) in RESPELLED {
        let text = format!("locals {{\na = {expression}\nb = {expression}\nlast = var.x\n}}\n");
        let configuration = load(&folder(&[("main.tf", &text)])?)?;
        assert_eq!(configuration.gaps, [], "{expression}");
        let local = |name| configuration.root.module.local(name).context("a local is missing");
        for name in ["a", "b"] {
            assert_eq!(strings(local(name)?), *expected);
            assert_eq!(configuration.files.text(local(name)?.span), expression.trim_end());
        }
        assert_eq!(configuration.files.text(local("last")?.span), "var.x");
    }
    Ok(())
}

#[test]
fn a_repeated_key_keeps_its_own_place_in_json_too() -> Result<()> {
    let json = r#"{"locals": {"a": "\u00e9${{ (var.k) = 1, (var.k) = 2 }}"}}"#;
    let configuration = load(&folder(&[("main.tf.json", json)])?)?;
    let parts = configuration.root.module.local("a").context("no local")?.descendants();
    let keys = parts.filter(|part| matches!(part.kind, Kind::Traversal(..)));
    let starts: Vec<_> = keys.map(|key| key.span.start).collect();
    assert_eq!(starts, Vec::from_iter(json.match_indices("var.k").map(|(start, _)| start)));
    Ok(())
}

#[test]
fn an_override_file_changes_only_the_lifecycle_settings_that_the_cli_merges() -> Result<()> {
    for (name, base, overriding, expected) in [
        ("replace_triggered_by", "[a.x]", "[]", "[a.x]"),
        ("replace_triggered_by", "[a.x]", "[a.y]", "[a.x]"),
        ("enabled", "true", "false", "true"),
        ("ignore_changes", "[x]", "[]", "[x]"),
        ("ignore_changes", "[x]", "[y]", "[y]"),
        ("ignore_changes", "[x]", "all", "all"),
        ("ignore_changes", "all", "[y]", "all"),
        ("create_before_destroy", "true", "false", "false"),
    ] {
        let block = |value| format!("resource a b {{\n lifecycle {{ {name} = {value} }}\n}}");
        let texts = [("main.tf", &*block(base)), ("a_override.tf", &*block(overriding))];
        let configuration = load(&folder(&texts)?)?;
        let block = configuration.root.module.block("a.b").context("no block")?;
        let value = block.value("lifecycle").and_then(|it| it.field(name)).context("no setting")?;
        assert_eq!(configuration.files.text(value.span), expected, "{base} and {overriding}");
    }
    Ok(())
}

#[test]
fn the_backend_is_the_last_one_that_a_file_sets() -> Result<()> {
    let s3 = ("main.tf", "terraform {\n backend \"s3\" { bucket = \"b\" }\n}\nterraform {}");
    let cloud = ("a_override.tf", "terraform {\n cloud {}\n}");
    let json = ("override.tf.json", r#"{"terraform": {"backend": [{"//": 1, "remote": {}}]}}"#);
    for (texts, expected) in [
        (&[("main.tf", "terraform {}")][..], None),
        (&[s3], Some("s3")),
        (&[s3, cloud], Some("cloud")),
        (&[s3, cloud, json], Some("remote")),
    ] {
        assert_eq!(load(&folder(texts)?)?.backend(), expected);
    }
    Ok(())
}

#[test]
fn a_data_source_in_a_check_is_one_of_the_module() -> Result<()> {
    let configuration = load(&folder(&[
        ("a.tf", "check c {\n data http a {}\n}"),
        ("b.tf.json", r#"{"check": {"d": {"data": {"http": {"b": {}}}}}}"#),
    ])?)?;
    let names: Vec<_> = configuration.root.module.blocks.iter().map(|it| it.name()).collect();
    assert_eq!(names, ["data.http.a", "data.http.b"]);
    Ok(())
}

#[test]
fn an_edited_text_stands_for_its_file_or_adds_one() -> Result<()> {
    let folder =
        folder(&[("main.tf", "module m { source = \"./m\" }"), ("m/a.tf", "data a old {}")])?;
    let edited = [("m/a.tf", "data a new {}"), ("m/b.tf", "data a added {}")];
    let edited = BTreeMap::from(edited.map(|(name, text)| (name.to_owned(), text.to_owned())));
    let configuration = Configuration::load_edited(folder.path(), Product::Terraform, &edited)?;
    let module = &configuration.root.children["m"].module;
    assert_eq!(module.folder, Path::new("m"));
    let names: Vec<_> = module.blocks.iter().map(|block| block.name()).collect();
    assert_eq!(names, ["data.a.new", "data.a.added"]);
    assert_eq!(configuration.root.module.blocks.len(), 1);
    Ok(())
}

#[test]
fn file_reads_are_those_that_reach_the_resource() -> Result<()> {
    let root = r#"
locals { texts = { used = try(file("a"), ""), unused = file("b") } }
module "m" {
  source = "./m"
  count  = 1
  text   = local.texts.used
  other  = filemd5("c")
}"#;
    let inner = r#"
variable "text" {}
variable "other" {}
resource "a" "b" {
  content = var.text
  rule { sums = [for name in fileset(".", "*") : filesha256(name)] }
}"#;
    let configuration = load(&folder(&[("main.tf", root), ("m/main.tf", inner)])?)?;
    let reads = file_reads(&configuration, &"module.m[0].a.b".parse()?);
    let reads: Vec<_> = reads.iter().map(|it| format!("{} {}", it.function, it.place)).collect();
    assert_eq!(reads, ["fileset m/main.tf:6", "filesha256 m/main.tf:6", "file main.tf:2"]);
    Ok(())
}

fn folder(texts: &[(&str, &str)]) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    texts.iter().try_for_each(|(name, text)| files::write(&folder.path().join(name), text))?;
    Ok(folder)
}

fn load(folder: &TempDir) -> Result<Configuration> {
    Configuration::load(folder.path(), Product::Terraform)
}

fn strings(expr: &Expr) -> Vec<&str> {
    let texts = expr.descendants().filter_map(|part| match &part.kind {
        Kind::Text(text) => Some(&**text),
        _ => None,
    });
    texts.collect()
}
