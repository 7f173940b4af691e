//! Under Terragrunt the source is a copy in its cache.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use acceptance::scenarios;
use anyhow::{Result, ensure};
use testbed::files;
use testbed::sandbox::Sandbox;

use super::conduct::TRIED;
use crate::project::{Project, Run};

scenarios![the_copy_is_not_written];

/// A script stands in for Terragrunt, which is only asked where it works.
fn the_copy_is_not_written(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(
        sandbox,
        &[("cache/main.tf", TRIED), ("terragrunt", "#!/bin/sh\ncat unit.json\n")],
    )?;
    let unit = serde_json::json!({ "terraform_binary": sandbox.cli.path, "working_dir": project.file("cache") });
    files::write(&project.file("unit.json"), unit.to_string())?;
    fs::set_permissions(project.file("terragrunt"), fs::Permissions::from_mode(0o755))?;
    let run =
        Run::of(project.tool("fix").arg("--write").arg("--cli").arg(project.file("terragrunt")))?;
    run.with_code(1)?.says("Terragrunt plans a copy of the source")?;
    ensure!(fs::read_to_string(project.file("cache/main.tf"))? == TRIED, "the copy is edited");
    Ok(())
}
