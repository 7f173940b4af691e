//! The cases in `cases/*.yaml`: a configuration, the answer that it must get, and remedies to paste.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use acceptance::Needs;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use testbed::files;
use testbed::sandbox::Sandbox;

use crate::paste::paste;
use crate::project::{Project, items, text};
use crate::suite::{Providers, RECENT, Suite};

/// What `data "terraform_remote_state"` reads, as the one data source that needs no provider.
const OTHER_STATE: &str = r#"{"version":4,"serial":1,"lineage":"x","outputs":{
    "area":{"value":"north","type":"string"},"json":{"value":"{}","type":"string"}}}"#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(default)]
    needs: Needs,
    #[serde(default)]
    providers: Providers,
    files: BTreeMap<String, String>,
    /// Each is the options of an apply that comes first.
    #[serde(default)]
    applies: Vec<String>,
    #[serde(default)]
    options: String,
    /// In the form of [`outline`].
    problems: String,
    /// The same for `explain ADDRESS`.
    #[serde(default)]
    addresses: BTreeMap<String, String>,
    /// The whole output for people.
    text: Option<String>,
    /// Parts of that output.
    #[serde(default)]
    says: Vec<String>,
    /// The kinds of remedy to paste. Each problem takes the first of them that it offers.
    #[serde(default)]
    paste: Vec<String>,
    /// What to put in place of a remedy's capitals.
    #[serde(default)]
    fill: BTreeMap<String, String>,
}

pub fn add_all(suite: &mut Suite) -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/unknowns/cases");
    for file in files::entries(&folder)? {
        let cases: BTreeMap<String, Case> = serde_saphyr::from_str(&fs::read_to_string(&file)?)
            .with_context(|| file.display().to_string())?;
        for (name, case) in cases {
            let name = format!("{}::{name}", acceptance::suite::stem(&file));
            suite.add(&name, case.needs.and(RECENT), case.providers, move |sandbox| {
                case.run(sandbox)
            });
        }
    }
    Ok(())
}

impl Case {
    fn run(&self, sandbox: &Sandbox) -> Result<()> {
        let files = self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let project = Project::initialised(
            sandbox,
            &Vec::from_iter(files.chain([("other.state", OTHER_STATE)])),
        )?;
        for options in &self.applies {
            project.cli(&words(&format!("apply -auto-approve {options}")))?;
        }
        let answer = self.check(&project, "", &self.problems)?;
        for (address, expected) in &self.addresses {
            self.check(&project, address, expected)?;
        }
        if let Some(expected) = &self.text {
            let printed = project.explain(&words(&format!("-- {}", self.options)))?.stdout;
            let printed = printed.replace("run: tofu ", "run: terraform ");
            let is_same = printed.trim().lines().map(str::trim_end).eq(expected.trim().lines());
            ensure!(is_same, "the text is\n{printed}");
        }
        if !self.says.is_empty() {
            let run = project.explain(&words(&format!("-- {}", self.options)))?;
            self.says.iter().try_fold(run, |run, words| run.says(words))?;
        }
        if !self.paste.is_empty() {
            paste(&project, &answer, &self.paste, &self.fill, &self.options)?;
            self.check(&project, "", "").context("after the paste")?;
            project.cli(&words(&format!("apply -auto-approve {}", self.options)))?;
        }
        Ok(())
    }

    fn check(&self, project: &Project, address: &str, expected: &str) -> Result<Value> {
        let run = project.explain(&words(&format!("--json {address} -- {}", self.options)))?;
        let answer = run.json()?;
        let found = outline(&answer);
        ensure!(
            found.trim() == expected.trim(),
            "the answer to {address:?} is\n{found}{}",
            run.stderr
        );
        items(&answer["problems"]).iter().try_for_each(|it| check_classes(&it["remedy"]))?;
        run.with_code(if expected.is_empty() { 0 } else { 2 })?;
        Ok(answer)
    }
}

/// Safe edits come before staging, and all others after it. `explain` tries none.
fn check_classes(first: &Value) -> Result<()> {
    let remedies: Vec<_> = [first].into_iter().chain(items(&first["alternatives"])).collect();
    let staging = remedies.iter().position(|it| it["kind"] == "staging");
    for (position, remedy) in remedies.into_iter().enumerate() {
        let class = match (items(&remedy["edits"]), remedy["asserts"].is_null()) {
            ([], _) => Value::Null,
            (_, true) => "safe".into(),
            (_, false) => "asserts".into(),
        };
        let is_in_order = staging.is_none_or(|it| (position < it) == (class == "safe"));
        let needs_accepting = !items(&remedy["accept"]).is_empty();
        ensure!(remedy["class"] == class && needs_accepting == (class == "asserts"), "{remedy}");
        ensure!(is_in_order && remedy["tried"] == false, "{first}");
    }
    Ok(())
}

/// A line for each problem with its remedies, and below it one for each cause with its trail's end.
fn outline(answer: &Value) -> String {
    let mut lines = String::new();
    for problem in items(&answer["problems"]) {
        let remedy = &problem["remedy"];
        let kinds =
            [remedy].into_iter().chain(items(&remedy["alternatives"])).map(|it| text(&it["kind"]));
        let kinds = kinds.collect::<Vec<_>>().join(", ");
        lines += &format!(
            "{} {}: {kinds} at {}\n",
            text(&problem["kind"]),
            text(&problem["address"]),
            place(remedy)
        );
        add_causes(&mut lines, &problem["causes"], "  ");
    }
    lines
}

fn add_causes(lines: &mut String, causes: &Value, indent: &str) {
    for cause in items(causes) {
        let attribute = cause["attribute"].as_str().map_or(String::new(), |it| format!(".{it}"));
        let doubt = if cause["exact"] == true { "" } else { "one of: " };
        let by: String =
            items(&cause["arguments"]).iter().map(|it| format!(" {}", text(it))).collect();
        let end =
            items(&cause["trail"]).last().map_or(String::new(), |it| format!(" at {}", place(it)));
        *lines += &format!(
            "{indent}{doubt}{}{attribute} {}{by}{end}\n",
            text(&cause["address"]),
            text(&cause["reason"])
        );
        add_causes(lines, &cause["causes"], &format!("{indent}  "));
    }
}

fn place(holder: &Value) -> String {
    format!("{}:{}", text(&holder["file"]), holder["line"])
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}
