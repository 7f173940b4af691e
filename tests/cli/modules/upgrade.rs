//! The upgrade steps of CHANGELOG.md that a case cannot say.

use acceptance::Project;
use anyhow::{Result, ensure};
use serde_json::json;
use testbed::sandbox::Sandbox;

pub fn each_module_admits_no_other_release_of_the_provider(sandbox: &Sandbox) -> Result<()> {
    for module in ["is_known", "last_known", "stable_keys"] {
        let call = format!("module \"x\" {{\nsource = \"../../modules/{module}\"\nvalue = []\n}}");
        let project = Project::empty(sandbox)?;
        project.configure("main.tf", &call)?;
        project.run(&["init"])?;
        let lock = std::fs::read_to_string(project.path(".terraform.lock.hcl"))?;
        ensure!(lock.contains("constraints = \"~> "), "{module} admits later releases:\n{lock}");

        let locked_to_0_8 = r#"provider "terraform.local/local/value" { version = "0.8.0" }"#;
        project.write(".terraform.lock.hcl", locked_to_0_8)?;
        let refusal = project.command(&["init", "-no-color"]).output()?;
        let printed = String::from_utf8(refusal.stderr)?;
        ensure!(!refusal.status.success() && printed.contains("-upgrade"), "{module}: {printed}");
    }
    Ok(())
}

pub fn a_sensitive_memory_becomes_a_memory_by_an_edit_of_state(sandbox: &Sandbox) -> Result<()> {
    let config = r#"
        resource "value_memory" "x" { value = sensitive("hunter2") }
        output "held" {
          value     = [value_memory.x.result, value_memory.x.previous]
          sensitive = true
        }
    "#;
    let project = Project::with(sandbox, config)?;
    let text = |text: &str| json!({ "value": text, "type": "string" });
    let attributes = json!({
        "value": text("hunter2"), "result": text("hunter2"), "previous": text("hunter1"),
        "triggers": null, "pending": null, "facts": null, "snapshot": null, "source": null, "stand_in": null,
    });
    let stored = json!({
        "version": 4, "terraform_version": "1.3.0", "serial": 1, "lineage": "test",
        "resources": [{
            "mode": "managed", "type": "value_sensitive_memory", "name": "x",
            "provider": r#"provider["terraform.local/local/value"]"#,
            "instances": [{ "schema_version": 0, "attributes": attributes }],
        }],
    });
    project.write("terraform.tfstate", &stored.to_string())?;

    let mut state = project.json(&["state", "pull"])?;
    state["resources"][0]["type"] = json!("value_memory");
    state["resources"][0]["instances"][0]["attributes"]["value"] = json!(null);
    state["serial"] = json!(2);
    project.write("edited.tfstate", &state.to_string())?;
    project.run(&["state", "push", "edited.tfstate"])?;

    let printed = project.run(&["apply", "-auto-approve"])?;
    ensure!(!printed.contains("hunter"), "{printed}");
    assert_eq!(project.outputs()?["held"], json!(["hunter2", "hunter1"]));
    Ok(())
}
