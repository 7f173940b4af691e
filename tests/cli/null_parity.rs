//! Our null provider beside the real hashicorp/null 3.3.0.

use acceptance::{Project, Severity, root};
use anyhow::Result;
use serde_json::{Value, json};
use testbed::sandbox::Sandbox;
use xtask::markdown::code_blocks;

crate::scenarios![
    the_schemas_are_the_same,
    the_planned_actions_are_the_same,
    the_data_source_gives_the_same,
    triggers_that_become_unknown_fail_only_with_the_go_provider,
    the_guide_switches_and_state_opens_both_ways,
];

const THEIRS: &str = "registry.terraform.io/hashicorp/null";
const OURS: &str = "terraform.local/local/null";

fn requiring(source: &str, config: &str) -> String {
    format!(
        r#"terraform {{
          required_providers {{
            null  = {{ source = "{source}" }}
            value = {{ source = "terraform.local/local/value" }}
          }}
        }}
        {config}"#
    )
}

fn assert_same(
    sandbox: &Sandbox,
    config: &str,
    observe: impl Fn(&Project<'_>, &str) -> Result<Value>,
) -> Result<Value> {
    let [theirs, ours] = [THEIRS, OURS]
        .map(|source| observe(&Project::with(sandbox, &requiring(source, config))?, source));
    let (theirs, ours) = (theirs?, ours?);
    assert_eq!(theirs, ours);
    Ok(ours)
}

fn the_schemas_are_the_same(sandbox: &Sandbox) -> Result<()> {
    fn without_prose(schema: &Value) -> Value {
        let Some(entries) = schema.as_object() else { return schema.clone() };
        let kept = entries
            .iter()
            .filter(|(key, _)| !key.starts_with("description") && *key != "deprecation_message");
        kept.map(|(key, entry)| (key, without_prose(entry))).collect()
    }
    let schema = assert_same(sandbox, "", |project, source| {
        Ok(without_prose(
            &project.json(&["providers", "schema", "-json"])?["provider_schemas"][source],
        ))
    })?;
    assert_eq!(
        schema["resource_schemas"]["null_resource"]["block"]["attributes"]["id"]["computed"],
        true
    );
    Ok(())
}

/// One resource for each pair of triggers, before and after.
fn the_planned_actions_are_the_same(sandbox: &Sandbox) -> Result<()> {
    let known = [
        "null",
        "{}",
        "{ a = null }",
        r#"{ a = "1" }"#,
        r#"{ a = "2" }"#,
        r#"{ a = "1", b = null }"#,
    ];
    let unknown =
        ["{ a = value_promise.new.result.a }", r#"{ a = "1", b = value_promise.new.result.a }"#];
    let afters = [&known[..], &unknown].concat();
    let mut pairs: Vec<_> =
        known.iter().flat_map(|before| afters.iter().map(move |after| (*before, *after))).collect();
    pairs.push((r#"{ a = "1" }"#, "value_promise.new.result"));
    let config =
        |source: &str, side: fn(&(&'static str, &'static str)) -> &'static str, more: &str| {
            let resources = pairs.iter().enumerate().map(|(index, pair)| {
                format!("resource \"null_resource\" \"r{index}\" {{ triggers = {} }}\n", side(pair))
            });
            requiring(source, &(resources.collect::<String>() + more))
        };
    let runs = assert_same(sandbox, "", |project, source| {
        let mut runs = Vec::new();
        let mut run = |arguments: &[&str]| {
            let plan = project.plan("plan", arguments)?;
            runs.push(
                (0..pairs.len())
                    .map(|index| plan.action(&format!("null_resource.r{index}")))
                    .collect::<Value>(),
            );
            project.apply("plan").map(drop)
        };
        project.configure("main.tf", &config(source, |pair| pair.0, ""))?;
        run(&[])?;
        run(&[])?;
        let promise = r#"resource "value_promise" "new" { value = { a = "1" } }"#;
        project.configure("main.tf", &config(source, |pair| pair.1, promise))?;
        run(&[])?;
        project.run(&["taint", "null_resource.r0"])?;
        run(&[])?;
        run(&["-destroy"])?;
        Ok(runs.into())
    })?;
    let first: Vec<_> = (0..5).map(|run| &runs[run][0]).collect();
    assert_eq!(first, ["create", "no-op", "no-op", "delete,create", "delete"]);
    assert_eq!([&runs[2][2], &runs[2][3]], ["update", "delete,create"]);
    Ok(())
}

fn the_data_source_gives_the_same(sandbox: &Sandbox) -> Result<()> {
    let config = r#"
        data "null_data_source" "all" {
          count                = 4
          inputs               = [null, {}, { a = "1", b = null }, { a = local.u }][count.index]
          has_computed_default = [null, "", "set", null][count.index]
        }
        output "all" {
          value = [for read in data.null_data_source.all : [read.inputs, read.outputs, read.has_computed_default, can(regex("^[0-9]+$", read.random))]]
        }
    "#;
    let outputs = assert_same(sandbox, config, |project, _| {
        project
            .attempt("apply", &["-auto-approve"])?
            .passed(&["eprecated".into()])?
            .said(Severity::Warning, &["eprecated"])?;
        let state = project.json(&["state", "pull"])?;
        Ok(json!([project.outputs()?, state["resources"][0]["instances"][0]["attributes"]["id"]]))
    })?;
    assert_eq!(
        (&outputs[0]["all"][0], &outputs[1]),
        (&json!([null, null, "default", true]), &json!("static"))
    );
    Ok(())
}

/// The one difference in plans, which the guide lists.
fn triggers_that_become_unknown_fail_only_with_the_go_provider(sandbox: &Sandbox) -> Result<()> {
    let later = r#"
        resource "value_promise" "new" { value = { a = "1" } }
        resource "null_resource" "r" { triggers = value_promise.new.result }
    "#;
    for (source, action) in [(THEIRS, "update"), (OURS, "delete,create")] {
        let project =
            Project::with(sandbox, &requiring(source, r#"resource "null_resource" "r" {}"#))?;
        project.run(&["apply", "-auto-approve"])?;
        project.configure("main.tf", &requiring(source, later))?;
        assert_eq!(project.plan("plan", &[])?.action("null_resource.r"), action);
        match source {
            OURS => drop(project.apply("plan")?),
            _ => project.attempt("apply", &["plan"])?.failed_with(&["inconsistent final plan"])?,
        }
    }
    Ok(())
}

fn the_guide_switches_and_state_opens_both_ways(sandbox: &Sandbox) -> Result<()> {
    let config = |name: &str| {
        format!(
            "resource \"null_resource\" \"{name}\" {{ triggers = {{ a = \"1\", b = null }} }}\n"
        )
    };
    let project = Project::with(sandbox, &requiring(THEIRS, &config("theirs")))?;
    project.run(&["apply", "-auto-approve"])?;

    let guide = std::fs::read_to_string(root().join("docs/switching.md"))?;
    let of_null = |language| {
        code_blocks(&guide, language)
            .into_iter()
            .find(|block| block.contains(OURS))
            .expect("the guide has it")
    };
    project.write("main.tf", &[of_null("terraform"), &config("theirs")].concat())?;
    let mut printed = String::new();
    for command in of_null("shell").lines() {
        printed = project.run(&command.split_whitespace().skip(1).collect::<Vec<_>>())?;
    }
    assert!(printed.contains("No changes"), "{printed}");

    let both = config("theirs") + &config("ours");
    project.write("main.tf", &[of_null("terraform"), &both].concat())?;
    project.run(&["apply", "-auto-approve"])?;
    project.configure("main.tf", &requiring(THEIRS, &both))?;
    project.run(&["state", "replace-provider", "-auto-approve", OURS, THEIRS])?;
    project.run(&["init"])?;
    project.run(&["plan", "-detailed-exitcode"]).map(drop)
}
