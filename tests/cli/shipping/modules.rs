//! The modules, taken from somewhere other than a neighbouring folder.

use std::process::Command;

use acceptance::{Needs, Project, root};
use anyhow::Result;
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use super::applies;

crate::scenarios![
    they_work_from_a_git_source @ Needs::version(1, 8),
    one_works_with_nothing_but_its_own_folder @ Needs::version(1, 8),
];

fn they_work_from_a_git_source(sandbox: &Sandbox) -> Result<()> {
    let origin = tempfile::tempdir()?;
    files::copy_tree(&root().join("modules"), &origin.path().join("modules"))?;
    for arguments in
        ["init", "add .", "-c user.name=test -c user.email=test@example.com commit -m modules"]
    {
        process::read(Command::new("git").current_dir(origin.path()).args(arguments.split(' ')))?;
    }
    let source = format!("git::file://{}//modules/last_known", origin.path().display());
    calls_last_known(sandbox, &source)
}

/// The CLI takes an absolute path for a package, and lets no module reach outside it.
fn one_works_with_nothing_but_its_own_folder(sandbox: &Sandbox) -> Result<()> {
    calls_last_known(sandbox, &root().join("modules/last_known").display().to_string())
}

fn calls_last_known(sandbox: &Sandbox, source: &str) -> Result<()> {
    let project = Project::empty(sandbox)?;
    let call = format!("module \"m\" {{\n  source = {source:?}\n  value = 7\n  initial = 0\n}}\n");
    project.write("main.tf", &(call + r#"output "length" { value = module.m.result }"#))?;
    applies(&project)
}
