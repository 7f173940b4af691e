//! `tf-unknowns review`. The built-in `terraform_remote_state` stands for every data source: it
//! returns its `defaults`, as a policy document returns what it is given, and what is in a file.

mod case;
mod conduct;
mod truth;

use anyhow::Result;
use testbed::files;
use testbed::sandbox::Sandbox;

use crate::project::Project;
use crate::suite::Suite;

/// In a test's files, `STORE` stands for these arguments, which read the one output `area`.
const STORE: &str = "backend = \"local\"\n  config  = { path = \"store.tfstate\" }";

pub fn add_all(suite: &mut Suite) -> Result<()> {
    suite.add_scenarios(conduct::SCENARIOS);
    suite.add_scenarios(truth::SCENARIOS);
    case::add_all(suite)
}

fn project<'a>(sandbox: &'a Sandbox, files: &[(&str, &str)]) -> Result<Project<'a>> {
    let project = Project::new(sandbox, &[("store.tfstate", &store("north"))])?;
    files.iter().try_for_each(|(name, text)| write(&project, name, text))?;
    project.cli(&["init"])?;
    Ok(project)
}

fn write(project: &Project, name: &str, text: &str) -> Result<()> {
    files::write(&project.file(name), text.replace("STORE", STORE))
}

fn store(area: &str) -> String {
    let outputs = serde_json::json!({ "area": { "value": area, "type": "string" } });
    format!(r#"{{"version":4,"serial":1,"lineage":"x","outputs":{outputs}}}"#)
}
