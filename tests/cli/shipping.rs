//! The ways in which a provider reaches a CLI, and what an operator sees of it.

use std::fs;
use std::process::Command;

use acceptance::{Needs, Project, binary, root};
use anyhow::{Context, Result};
use testbed::plugin::Debugged;
use testbed::release::Platform;
use testbed::sandbox::{Sandbox, cli_configuration};
use testbed::{cargo, files, process};
use xtask::dist;

crate::scenarios![
    an_installed_provider_is_found_with_no_cli_configuration,
    an_installed_provider_can_take_the_go_providers_address,
    a_release_zip_installs_from_a_packed_mirror,
    the_modules_work_from_a_git_source @ Needs::version(1, 8),
    a_module_works_with_nothing_but_its_own_folder @ Needs::version(1, 8),
    tf_log_shows_the_providers_lines_and_no_value,
    one_debug_process_serves_many_runs,
];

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

fn an_installed_provider_is_found_with_no_cli_configuration(sandbox: &Sandbox) -> Result<()> {
    installs(sandbox, &[])
}

fn an_installed_provider_can_take_the_go_providers_address(sandbox: &Sandbox) -> Result<()> {
    installs(sandbox, &["--as", "pseudo-dynamic/value"])
}

fn installs(sandbox: &Sandbox, options: &[&str]) -> Result<()> {
    let (home, mut project) = (tempfile::tempdir()?, Project::empty(sandbox)?);
    let install = |more: &[&str]| {
        process::read(
            Command::new(&binary("value").path)
                .arg("install")
                .args(options)
                .args(more)
                .env("HOME", home.path()),
        )
    };
    let printed = install(&[])?;
    let block = printed
        .split("\n\n")
        .find(|part| part.starts_with("terraform {"))
        .context("no block to paste")?;
    project.write("main.tf", &[block, PROMISE].concat())?;
    project.env.extend([
        ("HOME".into(), home.path().display().to_string()),
        ("TF_CLI_CONFIG_FILE".into(), String::new()),
    ]);
    applies(&project)?;
    install(&["--remove"])?;
    assert_eq!(fs::read_dir(home.path().join(".terraform.d/plugins"))?.count(), 0);
    Ok(())
}

fn a_release_zip_installs_from_a_packed_mirror(sandbox: &Sandbox) -> Result<()> {
    let mut project = Project::empty(sandbox)?;
    let assets = project.path("mirror/terraform.local/local/value");
    let platform = Platform::of(&cargo::host(root())?)?;
    dist::package(root(), &assets, binary("value"), &platform, None)?;
    let sums = fs::read_to_string(
        assets.join(format!("terraform-provider-value_{}_SHA256SUMS", binary("value").version)),
    )?;
    assert_eq!(
        sums.lines().filter_map(|line| line.rsplit('.').next()).collect::<Vec<_>>(),
        ["zip", "json"]
    );
    assert!(assets.join("terraform-provider-value/docs/resources/is_known.md").is_file());

    project.write("cli.tfrc", &cli_configuration(&[project.path("mirror")]))?;
    project.env.insert("TF_CLI_CONFIG_FILE".into(), project.path("cli.tfrc").display().to_string());
    project.configure("main.tf", PROMISE)?;
    applies(&project)?;

    let unpacked = project.path(".terraform/providers/terraform.local/local/value");
    let notices =
        unpacked.join(&binary("value").version).join(platform.to_string()).join("NOTICES");
    let notices = fs::read_to_string(notices)?;
    assert!(notices.contains("\nrustls ") && notices.contains("Permission is hereby granted"));
    assert!(!notices.contains("\nprotox "), "a tool of the build is not in the binary");
    Ok(())
}

fn the_modules_work_from_a_git_source(sandbox: &Sandbox) -> Result<()> {
    let origin = tempfile::tempdir()?;
    files::copy_tree(&root().join("modules"), &origin.path().join("modules"))?;
    for arguments in
        ["init", "add .", "-c user.name=test -c user.email=test@example.com commit -m modules"]
    {
        process::read(Command::new("git").current_dir(origin.path()).args(arguments.split(' ')))?;
    }
    calls_last_known(
        sandbox,
        &format!("git::file://{}//modules/last_known", origin.path().display()),
    )
}

/// The CLI takes an absolute path for a package, and lets no module reach outside it.
fn a_module_works_with_nothing_but_its_own_folder(sandbox: &Sandbox) -> Result<()> {
    calls_last_known(sandbox, &root().join("modules/last_known").display().to_string())
}

fn calls_last_known(sandbox: &Sandbox, source: &str) -> Result<()> {
    let project = Project::empty(sandbox)?;
    let call = format!("module \"m\" {{\n  source = {source:?}\n  value = 7\n  initial = 0\n}}\n");
    project.write("main.tf", &(call + r#"output "length" { value = module.m.result }"#))?;
    applies(&project)
}

fn tf_log_shows_the_providers_lines_and_no_value(sandbox: &Sandbox) -> Result<()> {
    let project = Project::with(sandbox, PROMISE)?;
    let log = String::from_utf8(
        project.command(&["apply", "-auto-approve"]).env("TF_LOG", "TRACE").output()?.stderr,
    )?;
    let ours: Vec<_> =
        log.lines().filter(|line| line.contains("provider.terraform-provider-value")).collect();
    assert!(
        ours.iter()
            .any(|line| line.contains("[DEBUG]") && line.contains(": applying a value_promise")),
        "{ours:#?}"
    );
    assert!(!ours.iter().any(|line| line.contains("hunter2")), "{ours:#?}");
    assert!(!log.contains("failed to exit gracefully"), "the CLI had to kill the provider");
    Ok(())
}

fn one_debug_process_serves_many_runs(sandbox: &Sandbox) -> Result<()> {
    let mut project = Project::empty(sandbox)?;
    let provider = Debugged::start(&binary("value").path, &project.path(""))?;
    // With no mirror, only that process can be the provider.
    project.env.extend([provider.variable.clone(), ("TF_CLI_CONFIG_FILE".into(), String::new())]);
    files::copy_tree(&root().join("examples/is_known"), &project.path(""))?;
    project.run(&["init"])?;
    for known in [false, true] {
        project.plan("plan", &[])?;
        assert_eq!(project.apply("plan")?["unknown_value"], known);
    }
    Ok(())
}
