//! `tf-unknowns inputs`, which needs no CLI.

use std::process::Command;

use anyhow::Result;
use serde_json::Value;
use tempfile::TempDir;
use testbed::files;

/// A gate over `var.x` of that type, and all that it demands.
const GATES: &[(&str, &str, &str)] = &[
    ("bool", "count = var.x ? 1 : 0", "value"),
    ("string", "count = var.x != null ? 1 : 0", "null"),
    ("string", "count = var.x == \"\" ? 0 : 1", "empty"),
    ("string", "count = length(var.x[*])", "null"),
    ("string", "for_each = { a = var.x }", ""),
    ("string", "count = \"id-${var.x}\" != \"\" ? 1 : 0", ""),
    ("string", "count = provider::p::f(var.x)", "value"),
    ("list(string)", "count = length(var.x)", "length"),
    ("list(string)", "count = 0 < length(var.x) ? 1 : 0", "empty"),
    ("list(string)", "count = length(compact(var.x))", "value"),
    ("list(string)", "for_each = { for i, it in var.x : i => it }", "length"),
    ("set(string)", "count = length(var.x)", "value"),
    ("set(string)", "for_each = var.x", "value"),
    ("set(string)", "count = length(var.x) > 0 ? 1 : 0", "empty"),
    ("set(string)", "count = length(var.x) >= 1 ? 1 : 0", "value"),
    ("list(string)", "count = length(setproduct(var.x, [\"a\"]))", "length"),
    ("list(string)", "count = length(setproduct(var.x, toset([\"a\"])))", "value"),
    ("list(string)", "count = length(convert(var.x, set(string)))", "value"),
    ("any", "count = length(convert(var.x, object({ a = string })).a)", "a.value"),
    ("string", "count = length(assumeequal(var.x, \"a\"))", ""),
    ("string", "count = assumenotnull(var.x) == null ? 0 : 1", ""),
    ("string", "count = assumenotnull(var.x) == \"\" ? 0 : 1", "empty"),
    ("string", "count = assumestringprefix(var.x, \"id-\") == \"\" ? 0 : 1", ""),
    ("string", "count = assumestringprefix(var.x, \"id-\") == \"id-1\" ? 0 : 1", "value"),
    ("list(string)", "count = length(assumelistlength(var.x, 2, 2))", ""),
    ("list(string)", "count = length(assumelistlength(var.x, 1, 2))", "length"),
    ("map(string)", "count = length(assumemaplengthmin(var.x, 1)) > 0 ? 1 : 0", ""),
    ("map(string)", "for_each = assumemaplength(var.x, 2, 2)", "keys"),
    ("list(string)", "count = length(assumesetlengthmax(var.x, 3))", "value"),
    ("map(string)", "for_each = merge(var.x, { a = 1 })", "keys"),
    ("map(string)", "count = contains(keys(var.x), \"a\") ? 1 : 0", "keys"),
    ("map(string)", "for_each = try(var.x, {})", "value"),
    ("map(string)", "for_each = { for k, v in var.x : k => v if v != null }", "keys, *.null"),
    ("string", "provider = a.each[var.x]", "value"),
    ("bool", "\nlifecycle { prevent_destroy = var.x }\n", "value"),
    ("any", "count = lookup(var.x, \"size\", 0)", "size.value"),
    ("any", "for_each = toset(var.x[*].name)", "*.name.value"),
    ("any", "for_each = toset(terraform_data.set.input.names)", "value"),
    ("any", "count = length(data.thing.read.ids)", "value"),
    ("any", "count = length(terraform_data.blocks.rule)", "length"),
    ("object({ on = bool, id = string })", "count = var.x.on ? 1 : 0", "on.value"),
    (
        "map(object({ rules = list(object({ port = number, to = string })) }))",
        "for_each = { for r in flatten([for it in var.x : it.rules]) : r.port => r }",
        "keys, *.rules.length, *.rules.*.port.value",
    ),
];

const BESIDE_THE_GATE: &str = r#"
resource "terraform_data" "set" { input = { names = var.x } }
data "thing" "read" { filter = var.x }
resource "terraform_data" "blocks" {
  dynamic "rule" {
    for_each = var.x
    content { to = rule.value }
  }
}
"#;

struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

#[test]
fn each_gate_demands_its_part_and_no_more() -> Result<()> {
    for &(of, gate, expected) in GATES {
        let text = format!(
            "variable \"x\" {{ type = {of} }}\nresource \"a\" \"b\" {{ {gate} }}{BESIDE_THE_GATE}"
        );
        assert_eq!(demands(&folder(&[("main.tf", &text)])?)?, expected, "{gate} with {of}");
    }
    Ok(())
}

#[test]
fn the_table_names_the_line_in_a_called_module() -> Result<()> {
    let folder = folder(&[
        (
            "main.tf",
            "variable \"x\" {}\nmodule \"m\" {\n  source = \"./m\"\n  for_each = var.x\n  y = each.value[\"a|b\"]\n}",
        ),
        ("m/main.tf", "variable \"y\" {}\nresource \"a\" \"b\" { count = var.y == null ? 0 : 1 }"),
    ])?;
    let expected = "\
| Input | Must be known at plan | Demanded by |
|---|---|---|
| `x` | its keys | `for_each` of `module.m`, `main.tf:4` |
| `x` | whether `x[*][\"a\\|b\"]` is null | `count` of `module.m.a.b`, `m/main.tf:2` |
";
    assert_eq!(inputs(&folder, &[])?.stdout, expected);
    Ok(())
}

#[test]
fn check_fails_only_for_a_demand_that_is_new() -> Result<()> {
    let module = |gate| {
        format!("variable \"x\" {{}}\nvariable \"y\" {{}}\nresource \"a\" \"b\" {{ {gate} }}")
    };
    let folder = folder(&[("main.tf", &module("count = length(var.x)"))])?;
    files::write(&folder.path().join("saved.json"), inputs(&folder, &["--json"])?.stdout)?;
    for (gate, code) in [
        ("count = length(var.x) + 1", 0),
        ("count = length(var.x) > 0 ? 1 : 0", 0),
        ("count = 1", 0),
        ("for_each = toset(var.x)", 2),
        ("count = length(var.x[0])", 2),
        ("count = var.y", 2),
        ("count = (", 1),
    ] {
        files::write(&folder.path().join("main.tf"), format!("\n{}", module(gate)))?;
        assert_eq!(inputs(&folder, &["--check", "saved.json"])?.code, Some(code), "{gate}");
    }
    assert!(inputs(&folder, &["--check", "main.tf"])?.stderr.contains("inputs --json"));
    Ok(())
}

#[test]
fn a_file_of_format_1_0_opens() -> Result<()> {
    let saved = r#"{"format_version": "1.0", "warnings": [], "inputs": [{"name": "x", "needs": [
      {"path": ["*"], "part": "length", "address": "a.b", "argument": "count", "file": "main.tf",
       "line": 2, "reference": {"file": "main.tf", "line": 2}}]}]}"#;
    for (part, code) in [("length(var.x.a)", 0), ("var.x.a", 2)] {
        let module = format!("variable \"x\" {{}}\nresource \"a\" \"b\" {{ count = {part} }}");
        let folder = folder(&[("main.tf", &module), ("saved.json", saved)])?;
        assert_eq!(inputs(&folder, &["--check", "saved.json"])?.code, Some(code), "{part}");
    }
    Ok(())
}

#[test]
fn json_with_dynamic_blocks_and_the_files_of_both_clis_count() -> Result<()> {
    let json = r#"{"variable": {"x": {"type": "map(any)", "default": {"a": "${"}}},
      "resource": [{"a": {"b": {"dynamic": {"rule": {"for_each": "${var.x.rules}", "content": {}}}},
                          "c": [{"count": "${length(a.b.rule)}"}]}}]}"#;
    let folder = folder(&[
        ("main.tf.json", json),
        ("gate.tf", "resource \"a\" \"d\" { count = var.x.terraform }"),
        ("gate.tofu", "resource \"a\" \"d\" { count = var.x.tofu }"),
        (".hidden.tf", "not HCL"),
    ])?;
    assert_eq!(demands(&folder)?, "rules.length, terraform.value, tofu.value");
    Ok(())
}

#[test]
fn a_for_may_break_its_lines_anywhere() -> Result<()> {
    let text = r##"
resource "a" "b" {
  for_each = { for it in var.x.on ?
    var.x.names : [] : it.a == "#" ? # before the break
    it.b :
    // on a line of its own
    "c" => it == "//" # before an operator

    ? 1
    : 2
  }
}
"##;
    let expected = "names.length, names.*.a.value, names.*.b.value, on.value";
    assert_eq!(demands(&folder(&[("main.tf", text)])?)?, expected);
    Ok(())
}

#[test]
fn a_chain_of_locals_that_doubles_has_an_answer() -> Result<()> {
    for form in ["concat(IT, IT)", "flatten([IT, IT])", "merge(IT.a, IT.b)", "IT == null ? IT : IT"]
    {
        let mut text = String::from("variable \"x\" {}\nlocals {\n  l0 = var.x\n");
        for step in 1..=300 {
            text +=
                &format!("  l{step} = {}\n", form.replace("IT", &format!("local.l{}", step - 1)));
        }
        text += "}\nresource \"a\" \"b\" { count = length(local.l300) }";
        assert_ne!(demands(&folder(&[("main.tf", &text)])?)?, "", "{form}");
    }
    Ok(())
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() -> Result<()> {
    let deep =
        |open: &str, close: &str| format!("{}1{}", open.repeat(20_000), close.repeat(20_000));
    for (name, text, cause) in [
        ("main.tf", format!("locals {{ a = {} }}", deep("[", "]")), "at most 64 nested levels"),
        ("main.tf", format!("locals {{ a = {} }}", deep("", "+1")), "at most 128"),
        ("main.tf", deep("a {\n", "}\n"), "at most 64 nested levels"),
        ("main.tf.json", format!("{{\"locals\": {{\"a\": {}}}}}", deep("[", "]")), "nesting depth"),
        ("main.tf", "module \"m\" { source = \"./\" }".into(), "does one call itself?"),
        ("main.tf", "module \"m\" { source = \"./none\" }".into(), "is missing"),
        ("notes.txt", String::new(), "has no .tf file"),
    ] {
        let run = inputs(&folder(&[(name, &text)])?, &[])?;
        assert!(run.code == Some(1) && run.stderr.contains(cause), "{cause}: {}", run.stderr);
    }
    let run = inputs(&folder(&[("main.tf", "module \"m\" { source = \"a/b/c\" }")])?, &[])?;
    assert!(run.code == Some(0) && run.stderr.contains("run `terraform init`"), "{}", run.stderr);
    Ok(())
}

fn folder(texts: &[(&str, &str)]) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    texts.iter().try_for_each(|(name, text)| files::write(&folder.path().join(name), text))?;
    Ok(folder)
}

fn inputs(folder: &TempDir, arguments: &[&str]) -> Result<Run> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tf-unknowns"));
    let output = command
        .current_dir(folder)
        .env_remove("TF_DATA_DIR")
        .arg("inputs")
        .args(arguments)
        .output()?;
    let (stdout, stderr) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    Ok(Run { code: output.status.code(), stdout, stderr })
}

/// Those of the first input, each as its path and then its part.
fn demands(folder: &TempDir) -> Result<String> {
    let run = inputs(folder, &["--json"])?;
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    let answer: Value = serde_json::from_str(&run.stdout)?;
    let needs = answer["inputs"][0]["needs"].as_array().into_iter().flatten().map(|need| {
        let words = need["path"].as_array().into_iter().flatten().chain([&need["part"]]);
        words.filter_map(Value::as_str).collect::<Vec<_>>().join(".")
    });
    Ok(needs.collect::<Vec<_>>().join(", "))
}
