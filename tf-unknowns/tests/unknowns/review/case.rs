//! The cases in `cases.yaml`: a configuration that is applied, and the reviews of changes to it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use testbed::sandbox::Sandbox;

use crate::project::{Project, Run, items, text};
use crate::suite::{Providers, RECENT, Suite};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    files: BTreeMap<String, String>,
    /// The options of each apply that comes first.
    applies: Vec<String>,
    reviews: Vec<Expected>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    /// Files to write before this review.
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// Those of `review`.
    #[serde(default)]
    options: String,
    exit: i32,
    /// In the form of [`outline`].
    changes: Option<String>,
    /// The whole output for people.
    text: Option<String>,
    /// What none of the three forms may hold, in any case of letters.
    #[serde(default)]
    never: Vec<String>,
}

pub fn add_all(suite: &mut Suite) -> Result<()> {
    let cases: BTreeMap<String, Case> = serde_saphyr::from_str(include_str!("cases.yaml"))?;
    for (name, case) in cases {
        let name = format!("review::{name}");
        suite.add(&name, RECENT, Providers::BuiltIn, move |sandbox| case.run(sandbox));
    }
    Ok(())
}

impl Case {
    fn run(&self, sandbox: &Sandbox) -> Result<()> {
        let files: Vec<_> = self.files.iter().map(|(name, text)| (&**name, &**text)).collect();
        let project = super::project(sandbox, &files)?;
        for options in &self.applies {
            let apply = ["apply", "-auto-approve"].into_iter().chain(options.split_whitespace());
            project.cli(&Vec::from_iter(apply))?;
        }
        self.reviews.iter().try_for_each(|it| it.check(&project).context(it.options.clone()))
    }
}

impl Expected {
    fn check(&self, project: &Project) -> Result<()> {
        self.files.iter().try_for_each(|(name, text)| super::write(project, name, text))?;
        let review = |form: &[&str]| {
            let mut command = project.command("review");
            let run = Run::of(command.args(form).args(self.options.split_whitespace()))?;
            let all = format!("{}{}", run.stdout, run.stderr).to_lowercase();
            let leak = self.never.iter().find(|secret| all.contains(&secret.to_lowercase()));
            ensure!(leak.is_none(), "{leak:?} is in:\n{all}");
            run.with_code(self.exit)
        };
        if let Some(expected) = &self.changes {
            let found = outline(&review(&["--json"])?.json()?);
            ensure!(found == *expected, "the changes are:\n{found}");
        }
        if self.text.is_some() || !self.never.is_empty() {
            let found = review(&[])?.stdout;
            ensure!(self.text.as_ref().is_none_or(|it| *it == found), "the text is:\n{found}");
        }
        if !self.never.is_empty() {
            review(&["--markdown"])?;
        }
        Ok(())
    }
}

/// A line for each change, by address. Under it stand its hidden attributes, or why it follows.
fn outline(review: &Value) -> String {
    let mut changes = Vec::from_iter(items(&review["changes"]));
    changes.sort_by_key(|change| text(&change["address"]));
    let mut lines = String::new();
    for change in changes {
        let actions: Vec<_> = items(&change["actions"]).iter().map(text).collect();
        let (verdict, address) = (text(&change["verdict"]), text(&change["address"]));
        lines += &format!("{verdict} {} {address}\n", actions.join("+"));
        for it in items(&change["attributes"]).iter().filter(|it| it["hidden"] == true) {
            lines += &match it["sensitive"] == true {
                true => format!("  {}: sensitive\n", text(&it["path"])),
                false => format!("  {}: {} -> {}\n", text(&it["path"]), it["before"], it["after"]),
            };
        }
        if verdict == "follows" {
            lines += &format!("  {}\n", text(&change["reason"]));
        }
    }
    lines
}
