//! Taking the remedies of `explain --json` by hand, as a user would.

use std::collections::BTreeMap;

use acceptance::root;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use testbed::files;

use crate::project::{Project, items};

/// Takes for each problem the first of these kinds that it offers, fills in the words in capitals,
/// and runs the commands that go with them. `options` are those of the plan.
pub fn paste(
    project: &Project,
    answer: &Value,
    kinds: &[String],
    fill: &BTreeMap<String, String>,
    options: &str,
) -> Result<()> {
    let mut remedies = Vec::new();
    for problem in items(&answer["problems"]) {
        let offered =
            || [&problem["remedy"]].into_iter().chain(items(&problem["remedy"]["alternatives"]));
        let remedy = kinds.iter().find_map(|kind| offered().find(|it| it["kind"] == **kind));
        let mut remedy =
            remedy.with_context(|| format!("no such remedy in {problem}"))?.to_string();
        for (capitals, filling) in fill {
            remedy = remedy.replace(capitals, &filling.replace('"', "\\\""));
        }
        remedies
            .push(serde_json::from_str::<Value>(&remedy.replace("git::REPOSITORY_URL//", "./"))?);
    }
    ensure!(!remedies.is_empty(), "there is no problem to mend: {answer}");
    project.paste(remedies.iter().flat_map(|remedy| items(&remedy["edits"])).collect())?;
    if remedies.iter().any(|it| it["kind"] == "stable_keys" || it["kind"] == "last_known") {
        files::copy_tree(&root().join("modules"), &project.file("modules"))?;
    }
    let mut commands: Vec<_> = remedies.iter().filter_map(|it| it["command"].as_str()).collect();
    commands.dedup();
    for command in commands {
        let words = shlex::split(command).context("a quote is not closed")?;
        let mut arguments: Vec<_> = words[1..].iter().map(String::as_str).collect();
        if arguments[0] == "apply" {
            arguments.extend(["-auto-approve"].into_iter().chain(options.split_whitespace()));
        }
        project.cli(&arguments)?;
    }
    Ok(())
}
