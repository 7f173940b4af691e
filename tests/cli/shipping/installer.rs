//! What `install` writes, as a CLI finds it. `tests/plugin/installer.rs` has what needs no CLI.

use std::fs;
use std::path::Path;
use std::process::Command;

use acceptance::{Project, binary, root};
use anyhow::{Context, Result};
use testbed::cargo::Program;
use testbed::release::Platform;
use testbed::sandbox::Sandbox;
use testbed::{cargo, files, process};
use xtask::dist::assets::{self, Release};

use super::{PROMISE, applies, requiring, without_configuration};

crate::scenarios![
    it_is_found_with_no_cli_configuration,
    it_is_found_in_the_xdg_data_folder_under_the_go_providers_address,
    it_is_found_in_one_project_under_a_pinned_version,
    it_takes_the_addresses_that_the_cli_takes,
    an_install_that_is_killed_hides_nothing,
    an_install_and_the_release_zip_have_one_hash,
];

fn install(home: &Path) -> Command {
    let mut install = Command::new(&binary("value").path);
    install.arg("install").env("HOME", home).env_remove("XDG_DATA_HOME");
    install
}

/// Installs, and applies a configuration that starts with the block that was printed.
fn installs_and_applies(install: &mut Command, project: &Project<'_>) -> Result<()> {
    let printed = process::read(install)?;
    let block = printed
        .split("\n\n")
        .find(|part| part.starts_with("terraform {"))
        .context("no block to paste")?;
    project.write("main.tf", &[block, PROMISE].concat())?;
    applies(project)
}

fn it_is_found_with_no_cli_configuration(sandbox: &Sandbox) -> Result<()> {
    let (project, home) = without_configuration(sandbox)?;
    process::read(&mut install(home.path()))?;
    assert!(!home.path().join(".terraform.d").exists(), "it hides OpenTofu's XDG folders");
    installs_and_applies(&mut install(home.path()), &project)
}

fn it_is_found_in_the_xdg_data_folder_under_the_go_providers_address(
    sandbox: &Sandbox,
) -> Result<()> {
    let (mut project, home) = without_configuration(sandbox)?;
    let data = home.path().join("data");
    project.env.insert("XDG_DATA_HOME".into(), data.display().to_string());
    let mut install = install(home.path());
    install.args(["--as", "pseudo-dynamic/value"]).env("XDG_DATA_HOME", &data);
    installs_and_applies(&mut install, &project)
}

fn it_is_found_in_one_project_under_a_pinned_version(sandbox: &Sandbox) -> Result<()> {
    let (project, home) = without_configuration(sandbox)?;
    let mut install = install(home.path());
    install.args(["--as", "pseudo-dynamic/value", "--as-version", "0.5.5"]);
    install.args(["--dir", "terraform.d/plugins"]).current_dir(project.path(""));
    installs_and_applies(&mut install, &project)?;
    let lock = fs::read_to_string(project.path(".terraform.lock.hcl"))?;
    assert!(lock.contains(r#"version     = "0.5.5""#), "{lock}");
    Ok(())
}

fn it_takes_the_addresses_that_the_cli_takes(sandbox: &Sandbox) -> Result<()> {
    let valid = ["A-1", "bücher.example/münchen", "a--b.example:8443/a", "example.com:0443/a"];
    let invalid = [
        "terraform.local",
        "a--b",
        "a-",
        "a_b",
        "a-.example/a",
        "a..example/a",
        "xn--a.example/a",
        "example.com:/a",
        "example.com:65536/a",
    ];
    let project = Project::empty(sandbox)?;
    let mirror = project.path("mirror");
    for origin in invalid.into_iter().chain(valid) {
        let address = format!("{origin}/value");
        let is_valid = valid.contains(&origin);
        let mut install = install(sandbox.path());
        let installed = process::read(install.args(["--as", &address, "--dir"]).arg(&mirror));
        assert_eq!(installed.is_ok(), is_valid, "{address}: {installed:?}");
        project.write("main.tf", &requiring(&address, ">= 0"))?;
        let initialised = project.run(&["init", "-plugin-dir=mirror"]);
        assert_eq!(initialised.is_ok(), is_valid, "{address}: {initialised:?}");
        if let Err(refusal) = initialised {
            assert!(refusal.to_string().contains("Invalid provider"), "{address}: {refusal}");
        }
    }
    Ok(())
}

fn an_install_that_is_killed_hides_nothing(sandbox: &Sandbox) -> Result<()> {
    let project = Project::empty(sandbox)?;
    let mirror = project.path("mirror");
    process::read(install(sandbox.path()).arg("--dir").arg(&mirror))?;
    // The system ends a process that writes past this limit on a file's size.
    let limited = r#"ulimit -c 0; ulimit -f 100; exec "$@""#;
    for version in [binary("value").version.as_str(), "99.0.0"] {
        let mut killed = Command::new("sh");
        killed.args(["-c", limited, "sh"]).arg(&binary("value").path);
        killed.args(["install", "--as-version", version, "--dir"]).arg(&mirror);
        assert_eq!(killed.output()?.status.code(), None, "it ended by itself");
    }
    project.configure("main.tf", PROMISE)?;
    project.run(&["init", "-plugin-dir=mirror"])?;
    project.run(&["apply", "-auto-approve"])?;

    process::read(install(sandbox.path()).args(["--remove", "--dir"]).arg(&mirror))?;
    assert_eq!(fs::read_dir(mirror)?.count(), 0);
    Ok(())
}

fn an_install_and_the_release_zip_have_one_hash(sandbox: &Sandbox) -> Result<()> {
    let project = Project::empty(sandbox)?;
    project.configure("main.tf", PROMISE)?;
    let value = Program::from(binary("value"));
    let packed = project.path("packed").join(provider_address::of("value"));
    let platform = Platform::of(&cargo::host(root())?)?;
    assets::write(&packed, &value, "The licences", &platform, None)?;

    let zip = packed.join(Release::of(&value).zip_name(&platform.to_string()));
    // Another process unpacks it, since a file that this one had open for writing may not run yet.
    process::read(Command::new("unzip").arg(zip).arg("-d").arg(project.path("unzipped")))?;
    let unzipped = project.path(&format!("unzipped/{}_v{}", value.package, value.version));
    let install = |options: &[&str]| {
        let mut install = Command::new(&unzipped);
        process::read(
            install.args(["install", "--dir"]).arg(project.path("installed")).args(options),
        )
    };
    // The second goes over the first.
    install(&[])?;
    install(&[])?;

    let hashes_from = |mirror: &str| -> Result<Vec<String>> {
        _ = fs::remove_dir_all(project.path(".terraform"));
        _ = fs::remove_file(project.path(".terraform.lock.hcl"));
        project.run(&["init", &format!("-plugin-dir={mirror}")])?;
        project.run(&["apply", "-auto-approve"])?;
        let lock = fs::read_to_string(project.path(".terraform.lock.hcl"))?;
        Ok(lock.lines().filter(|line| line.contains("h1:")).map(str::to_owned).collect())
    };
    let installed = hashes_from("installed")?;
    assert_eq!(installed.len(), 1);
    assert_eq!(hashes_from("packed")?, installed);
    process::read(
        Command::new("grep").args(["-r", "The licences"]).arg(project.path("installed")),
    )?;

    install(&["--remove"])?;
    assert_eq!(files::entries(&project.path("installed"))?.len(), 0);
    Ok(())
}
