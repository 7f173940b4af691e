//! A refresh of many objects in Gitea, beside `curl` making the same requests.
//!
//! The CLI's own work is what a plan without a refresh takes. What a refresh adds to that is the
//! requests, the provider's work on them, and the CLI's calls to the provider.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;
use testbed::process;

use super::{Project, Subject, medians};
use crate::gitea::server::Gitea;

const OBJECTS: usize = 500;
/// How many requests `curl` makes at a time, which is the CLI's default.
const PARALLELISM: &str = "10";

enum Contender {
    Plan,
    PlanWithoutRefresh,
    Curl,
}

/// Prints a table of the times of a plan, of its refresh and of `curl`.
pub fn report(root: &Path, ours: &Subject, rounds: usize) -> Result<()> {
    let gitea = Gitea::start(root, OBJECTS)?;
    gitea.call("POST", "/user/repos", &json!({ "name": "many" }))?;
    let mut project = Project::new(&ours.sandbox, &config(root)?)?;
    project.env.extend(gitea.variables().map(|(name, value)| (name.to_owned(), value.to_owned())));
    project.seconds(&["apply", "-auto-approve"])?;

    let curl = || -> Result<f64> {
        let mut curl = gitea.curl();
        curl.args(["--parallel", "--parallel-immediate", "--parallel-max", PARALLELISM]);
        curl.arg(gitea.api_url(&format!("/repos/admin/many/labels/[1-{OBJECTS}]")));
        let start = Instant::now();
        let answers = process::read(&mut curl)?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(answers.matches("\"color\"").count() == OBJECTS, "curl did not read every label");
        Ok(seconds)
    };
    let contenders = [Contender::Plan, Contender::PlanWithoutRefresh, Contender::Curl];
    let [with, without, curl] = medians(rounds, &contenders, |contender| match contender {
        Contender::Plan => project.seconds(&["plan", "-detailed-exitcode"]),
        Contender::PlanWithoutRefresh => project.seconds(&["plan", "-refresh=false"]),
        Contender::Curl => curl(),
    })?;
    let refresh = with - without;
    println!("| {OBJECTS} labels in Gitea, {PARALLELISM} at a time | Seconds |\n|---|---|");
    println!("| Plan | {with:.2} |\n| Plan with `-refresh=false` | {without:.2} |");
    println!("| The refresh, which is their difference | {refresh:.2} |");
    println!("| `curl`, for the same requests | {curl:.2} |");
    println!(
        "\nThe refresh takes {:.2} times as long as `curl`. The rest of it, which the provider \
         shares with the CLI, is {:.0}% of the plan.",
        refresh / curl,
        100.0 * (refresh - curl) / with
    );
    Ok(())
}

fn config(root: &Path) -> Result<String> {
    let origin = &codegen::load(root)?[0].origin;
    Ok(format!(
        r#"terraform {{
  required_providers {{
    gitea = {{ source = "{origin}/gitea" }}
  }}
}}

resource "gitea_label" "many" {{
  count = {OBJECTS}
  owner = "admin"
  repo  = "many"
  name  = "label-${{count.index}}"
  color = "000000"
}}"#
    ))
}
