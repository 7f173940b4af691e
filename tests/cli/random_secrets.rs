//! No secret of the `random` provider reaches a log or a message.

use std::fs;

use acceptance::Project;
use anyhow::{Context, Result, ensure};
use testbed::sandbox::Sandbox;

crate::scenarios![the_most_detailed_log_holds_no_secret, a_failed_import_does_not_quote_its_id];

fn the_most_detailed_log_holds_no_secret(sandbox: &Sandbox) -> Result<()> {
    let config = r#"
        resource "random_password" "r" {
          length  = 24
          special = false
        }
        resource "random_bytes" "r" { length = 24 }
        output "secrets" {
          sensitive = true
          value     = [random_password.r.result, random_password.r.bcrypt_hash, random_bytes.r.hex, random_bytes.r.base64]
        }
    "#;
    let mut project = Project::with(sandbox, config)?;
    let log = project.path("trace.log");
    project.env.insert("TF_LOG".into(), "TRACE".into());
    project.env.insert("TF_LOG_PATH".into(), log.display().to_string());

    let mut seen = project.run(&["apply", "-auto-approve"])?;
    let outputs = project.outputs()?;
    seen += &project.run(&[
        "apply",
        "-auto-approve",
        "-replace=random_password.r",
        "-replace=random_bytes.r",
    ])?;
    seen += &fs::read_to_string(log)?;
    ensure!(
        seen.contains("provider.terraform-provider-random"),
        "the log lacks the provider's lines"
    );
    for secret in outputs["secrets"].as_array().context("the output is a list")? {
        let secret = secret.as_str().context("a secret is a string")?;
        ensure!(!seen.contains(secret), "{secret} was logged or printed");
    }
    Ok(())
}

fn a_failed_import_does_not_quote_its_id(sandbox: &Sandbox) -> Result<()> {
    let project = Project::with(sandbox, r#"resource "random_bytes" "r" { length = 4 }"#)?;
    // The CLI itself repeats the id, on standard output.
    let output = project.command(&["import", "random_bytes.r", "hunter2~"]).output()?;
    let error = String::from_utf8(output.stderr)?;
    ensure!(error.contains("Invalid id to import") && !error.contains("hunter2"), "{error}");
    Ok(())
}
