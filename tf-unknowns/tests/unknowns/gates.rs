//! Gates that a case in YAML cannot set up.

use acceptance::scenarios;
use anyhow::{Result, bail, ensure};
use serde_json::json;
use testbed::files;
use testbed::sandbox::Sandbox;
use tf_unknowns::explain::{ProblemKind, explain};
use tf_unknowns::plan::Plan;
use tf_unknowns::source::Configuration;
use tf_unknowns::terraform::{Cli, Planned};

use crate::project::Project;
use crate::suite::RECENT;

scenarios![
    a_module_behind_a_symbolic_link_calls_its_own_neighbour @ RECENT,
    errors_of_prevent_destroy_and_of_an_action_are_explained @ RECENT,
];

fn a_module_behind_a_symbolic_link_calls_its_own_neighbour(sandbox: &Sandbox) -> Result<()> {
    let gate = r#"
resource "terraform_data" "a" {}
resource "terraform_data" "b" { count = length(terraform_data.a.id) }
"#;
    let project = Project::new(
        sandbox,
        &[
            ("main.tf", r#"module "m" { source = "./link" }"#),
            ("shared/outer/main.tf", r#"module "n" { source = "../inner" }"#),
            ("shared/inner/main.tf", gate),
        ],
    )?;
    std::os::unix::fs::symlink("shared/outer", project.file("link"))?;
    project.cli(&["init"])?;
    let answer = project.explain(&["--json"])?.with_code(2)?.json()?;
    let problem = &answer["problems"][0];
    ensure!(problem["file"] == "shared/inner/main.tf", "{answer}");
    ensure!(problem["causes"][0]["address"] == "module.m.module.n.terraform_data.a", "{answer}");
    ensure!(answer["warnings"] == json!([]), "{answer}");
    Ok(())
}

/// The one takes OpenTofu 1.12, and the other a provider with an action. So each error is given
/// here, beside a real plan of what comes before it.
fn errors_of_prevent_destroy_and_of_an_action_are_explained(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("main.tf", r#"resource "terraform_data" "a" {}"#)])?;
    project.cli(&["plan", "-out=plan"])?;
    let plan = project.cli(&["show", "-json", "plan"])?;
    let gates = r#"resource "terraform_data" "b" {
  lifecycle {
    prevent_destroy = terraform_data.a.id != ""
    action_trigger { condition = true }
    action_trigger { condition = terraform_data.a.id != "" }
  }
}"#;
    files::write(&project.file("gates.tf"), gates)?;
    let cli = Cli::find(Some(&sandbox.cli.path))?;
    let configuration = Configuration::load(project.path(), cli.product)?;
    for (summary, detail, line, kind) in [
        ("Invalid value for prevent_destroy", "until the apply", 3, ProblemKind::PreventDestroy),
        ("Condition must be known", "", 5, ProblemKind::ActionCondition),
    ] {
        let range = json!({ "filename": "gates.tf", "start": { "line": line, "column": 30 } });
        let error = json!({ "summary": summary, "detail": detail, "range": range });
        let mut planned = Planned::saved(Plan::parse(plan.as_bytes())?);
        (planned.failed, planned.errors) = (true, vec![serde_json::from_value(error)?]);
        let report = explain(&cli, &configuration, &planned, None)?.report;
        let [problem] = &report.problems[..] else { bail!("{summary} is not one problem") };
        ensure!(problem.kind == kind && problem.place.line == line, "{summary}: {}", problem.place);
        ensure!(problem.causes[0].address.to_string() == "terraform_data.a", "{summary}");
    }
    Ok(())
}
