//! The keys that make up a reference page, and the names of providers.

use std::fs;

use codegen::Mistakes;
use codegen::model::{CliVersion, Ending, Provider};

const PAGE: &str = "description: A thing.\nexamples: [{ config: '' }]\n";

fn load(provider: &str, file: &str, text: &str) -> Result<Vec<Provider>, Mistakes> {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("schema").join(provider);
    fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    fs::write(folder.join("provider.yaml"), PAGE).unwrap();
    fs::write(folder.join(file), text).unwrap();
    codegen::load(root.path())
}

/// The file has one mistake, on its last line.
#[track_caller]
fn check_mistake(file: &str, text: &str, message: &str) {
    let said = load("p", file, text).expect_err(text).to_string();
    let place = format!("schema/p/{file}:{}:", text.lines().count());
    for part in [message, &place, "1 mistake in"] {
        assert!(said.contains(part), "{text}\n{said}");
    }
}

fn with_example(lines: &str) -> String {
    format!("description: d\nexamples:\n  - config: ''\n    {}", lines.replace('\n', "\n    "))
}

#[test]
fn each_mistake_in_an_example_has_its_line() {
    for (lines, message) in [
        ("error: ''", "`error` takes a few words"),
        ("error: true", "`error` takes a few words"),
        ("apply_error: ' '", "`apply_error` takes a few words"),
        ("error: x\noutputs: { a: 1 }", "`outputs` would not be checked"),
        ("error: x\napply_error: y", "`apply_error` would not be checked"),
        ("apply_error: x\nsettles: false", "`settles` would not be checked"),
        ("variables: { a: 1 }", "expected text"),
        ("invoke: p_a.x", "write it like `action.TYPE.NAME`"),
        ("prints: ['']", "give a few words"),
        ("error: x\nquery: y", "`query` would not be checked"),
        ("cannot_run: true", "say what it needs"),
        ("cannot_run: ''", "`cannot_run` is empty"),
        ("min_cli: 1.11.5", "write it like `1.11`"),
        ("steps:\n  - config: ''", "lacks `description`"),
        ("steps:\n  - description: d\n    eror: x", "did you mean `error`?"),
        ("steps:\n  - description: d\n    error: x\n    outputs: { a: 1 }", "would not be checked"),
    ] {
        check_mistake("resources/r.yaml", &with_example(lines), message);
    }
}

#[test]
fn a_step_can_raise_the_oldest_cli() {
    let text = with_example(
        "min_cli: 1.5\nsteps:\n  - description: d\n    config: ephemeral \"p_e\" \"x\" {}\n    error: No",
    );
    let providers = load("p", "resources/r.yaml", &text).unwrap();
    let example = &providers[0].definitions[0].header.examples[0];
    assert_eq!(example.min_cli, Some(CliVersion { major: 1, minor: 11 }));
    assert!(matches!(&example.steps[0].run.ending, Ending::PlanFails(error) if error == "No"));
}

#[test]
fn each_mistake_in_a_subcategory_has_its_line() {
    check_mistake("resources/r.yaml", &format!("{PAGE}subcategory: ''"), "is empty");
    check_mistake("resources/r.yaml", &format!("{PAGE}subcategory: [a, b]"), "expected text");
    check_mistake("provider.yaml", &format!("{PAGE}subcategory: A"), "stands above every group");
}

#[test]
fn each_mistake_in_result_fields_has_its_line() {
    let pair = "list(object({ text = string, count = number }))";
    for (returns, fields, message) in [
        ("string", "{ text: t }", "needs a result that is an object"),
        (pair, "{ text: t, cuont: c }", "did you mean `count`?"),
        (pair, "{ text: t }", "does not describe `count`"),
        (pair, "{ text: t, count: '' }", "is empty"),
    ] {
        let text = format!("{PAGE}summary: s\nreturns: {returns}\nresult_fields: {fields}");
        check_mistake("functions/f.yaml", &text, message);
    }
}

#[test]
fn a_provider_name_may_have_single_hyphens_inside() {
    let moved = format!("{PAGE}hand_written: true\nmoved_from: [{{ type: my-cloud_old }}]");
    let providers = load("my-cloud-2", "resources/r.yaml", &moved).unwrap();
    assert_eq!(providers[0].definitions[0].header.full_name, "my-cloud-2_r");

    for name in ["my--cloud", "cloud-", "-cloud", "my_cloud", "My-cloud", "2-cloud"] {
        let said = load(name, "provider.yaml", PAGE).expect_err(name).to_string();
        assert!(said.contains("not a valid provider name"), "{said}");
    }
    let said = load("terraform-cloud", "provider.yaml", PAGE).unwrap_err().to_string();
    assert!(said.contains("reserved"), "{said}");
}
