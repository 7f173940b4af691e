//! The ways in which a provider reaches a CLI, and what an operator sees of it.

mod installer;
mod modules;
mod operating;
// Elsewhere the CLIs do not read `SSL_CERT_FILE`, and could not trust the server.
#[cfg(target_os = "linux")]
mod site;

use acceptance::Project;
use anyhow::Result;
use tempfile::TempDir;
use testbed::sandbox::Sandbox;

use crate::suite::Suite;

pub fn add_to(suite: &mut Suite) {
    suite.add_scenarios(installer::SCENARIOS);
    suite.add_scenarios(modules::SCENARIOS);
    suite.add_scenarios(operating::SCENARIOS);
    #[cfg(target_os = "linux")]
    suite.add_scenarios(site::SCENARIOS);
    #[cfg(target_os = "linux")]
    suite.add_scenarios(site::publishing::SCENARIOS);
}

const PROMISE: &str = r#"
    resource "value_promise" "a" { value = "hunter2" }
    output "length" { value = length(value_promise.a.result) }
"#;

fn applies(project: &Project<'_>) -> Result<()> {
    project.run(&["init"])?;
    project.run(&["apply", "-auto-approve"])?;
    assert_eq!(project.outputs()?["length"], 7);
    Ok(())
}

/// A project of a user who has no CLI configuration, and that user's empty home directory.
fn without_configuration(sandbox: &Sandbox) -> Result<(Project<'_>, TempDir)> {
    let home = tempfile::tempdir()?;
    let mut project = Project::empty(sandbox)?;
    project.env.insert("HOME".into(), home.path().display().to_string());
    for variable in ["TF_CLI_CONFIG_FILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
        project.env.insert(variable.into(), String::new());
    }
    Ok((project, home))
}

fn requiring(address: &str, constraint: &str) -> String {
    format!(
        r#"terraform {{
          required_providers {{
            value = {{ source = "{address}", version = "{constraint}" }}
          }}
        }}
        "#
    )
}
