//! `tf-unknowns fix`: what it writes means the same as the original, and it writes nothing else.

mod conduct;
mod oracle;
mod property;
mod refusals;
#[cfg(unix)]
mod terragrunt;

use std::collections::{BTreeMap, BTreeSet};

use acceptance::Needs;
use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::project::{Project, Run, items, text};
use crate::suite::{Providers, RECENT, Suite};

const MAX_STAGES: usize = 6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed<T> {
    #[serde(default)]
    needs: Needs,
    #[serde(default)]
    providers: Providers,
    case: T,
}

pub fn add_all(suite: &mut Suite) -> Result<()> {
    for (name, listed) in cases::<oracle::Case>(include_str!("same_result.yaml"))? {
        let Listed { needs, providers, case } = listed;
        let name = format!("fix::same_result::{name}");
        suite.add(&name, needs.and(RECENT), providers, move |sandbox| case.run(sandbox));
    }
    for (name, listed) in cases::<refusals::Case>(include_str!("refusals.yaml"))? {
        let Listed { needs, providers, case } = listed;
        let name = format!("fix::refusals::{name}");
        suite.add(&name, needs.and(RECENT), providers, move |sandbox| case.run(sandbox));
    }
    suite.add_scenarios(conduct::SCENARIOS);
    suite.add_scenarios(property::SCENARIOS);
    #[cfg(unix)]
    suite.add_scenarios(terragrunt::SCENARIOS);
    Ok(())
}

fn cases<T: for<'de> Deserialize<'de>>(yaml: &str) -> Result<BTreeMap<String, Listed<T>>> {
    serde_saphyr::from_str(yaml).context("a file of cases for `fix`")
}

fn fix(project: &Project, arguments: &str) -> Result<Run> {
    Run::of(project.command("fix").args(arguments.split_whitespace()))
}

/// As a user would by hand, with the targets that `explain` prints, and then the rest.
fn apply_in_stages(project: &Project, options: &str) -> Result<()> {
    let options: Vec<_> = options.split_whitespace().collect();
    for _ in 0..MAX_STAGES {
        let answer = project.explain(&[&["--json", "--"], &options[..]].concat())?.json()?;
        let remedies = items(&answer["problems"]).iter().map(|problem| &problem["remedy"]);
        let remedies = remedies.flat_map(|it| [it].into_iter().chain(items(&it["alternatives"])));
        let targets =
            remedies.filter(|it| it["kind"] == "staging").flat_map(|it| items(&it["targets"]));
        let targets: BTreeSet<_> = targets.map(|it| format!("-target={}", text(it))).collect();
        let stage = targets.iter().map(String::as_str).chain(options.iter().copied());
        project.cli(&Vec::from_iter(["apply", "-auto-approve"].into_iter().chain(stage)))?;
        if targets.is_empty() {
            return Ok(());
        }
    }
    bail!("the original takes more than {MAX_STAGES} stages")
}

fn borrowed(files: &BTreeMap<String, String>) -> Vec<(&str, &str)> {
    files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect()
}
