//! The folder that `cargo xtask dist --site` writes, served over HTTPS to a user with an empty
//! home directory.

mod hosted;
mod https;
mod keyring;
pub mod publishing;

use std::fs;

use acceptance::{Needs, Project, binary, root};
use anyhow::{Context, Result};
use serde_json::json;
use testbed::cargo::Program;
use testbed::release::Platform;
use testbed::sandbox::Sandbox;
use testbed::{files, process};
use xtask::address::Readdress;
use xtask::dist::assets::{self, Release};

use self::hosted::{Hosted, this_platform};
use self::keyring::Keyring;
use super::{PROMISE, applies, requiring};

crate::scenarios![
    a_module_and_its_provider_install_with_no_cli_configuration @ Needs::version(1, 8),
    the_mirror_serves_an_address_of_another_host,
    later_releases_keep_earlier_ones_and_every_platform_locks,
    a_changed_zip_or_a_wrong_signature_is_refused,
];

const OTHER_TARGETS: [&str; 2] = ["x86_64-apple-darwin", "aarch64-pc-windows-msvc"];

fn a_module_and_its_provider_install_with_no_cli_configuration(sandbox: &Sandbox) -> Result<()> {
    let hosted = Hosted::start()?;
    let checkout = hosted.scratch.path().join("checkout");
    files::copy_tree(&root().join("modules"), &checkout.join("modules"))?;
    fs::copy(root().join("LICENSE"), checkout.join("LICENSE"))?;
    files::write(&checkout.join("schema/ADDRESS"), hosted.site.origin.to_string())?;
    for changed in Readdress::read(&checkout)?.hand_written(&checkout, &[])? {
        files::write(&checkout.join(changed.path), changed.text)?;
    }

    let keyring = Keyring::new()?;
    let key = keyring.generate("releases")?;
    let value = &Program::from(binary("value"));
    assets::write(&hosted.dist(), value, "Notices", &this_platform()?, None)?;
    hosted.site.add(&checkout, &hosted.dist(), &[Release::of(value)], Some(&key))?;

    let (project, _home) = hosted.user(sandbox)?;
    let modules = format!("https://{}/modules", hosted.host());
    let version = &value.version;
    let config = format!(
        r#"
        resource "terraform_data" "server" {{}}
        locals {{ ids = [terraform_data.server.id, "fixed"] }}
        module "servers" {{
          source = "{modules}/stable_keys/{version}.zip"
          value  = local.ids
        }}
        resource "terraform_data" "attachment" {{
          for_each = module.servers.result
          input    = each.value
        }}
        output "attached" {{
          value = toset(values(terraform_data.attachment)[*].output) == toset(local.ids)
        }}

        # This one has a module of its own inside its archive.
        module "region" {{
          source = "{modules}/last_known/{version}.zip"
          value  = "north"
        }}
        output "region" {{ value = module.region.result }}
        "#
    );
    project.write("main.tf", &config)?;
    let printed = project.run(&["init", "-no-color"])?;
    assert!(printed.contains(&format!("key ID {}", key.id())), "{printed}");
    project.plan("plan", &[])?;
    assert_eq!(project.apply("plan")?, json!({ "attached": true, "region": "north" }));
    Ok(())
}

fn the_mirror_serves_an_address_of_another_host(sandbox: &Sandbox) -> Result<()> {
    let mut hosted = Hosted::start()?;
    hosted.site.origin = "providers.example/acme".parse()?;
    let value = &Program::from(binary("value"));
    assets::write(&hosted.dist(), value, "Notices", &this_platform()?, None)?;
    hosted.release(&value.version, &OTHER_TARGETS, None)?;

    let (project, _home) = hosted.mirror_user(sandbox)?;
    project.write("main.tf", &(requiring(&hosted.address(), &value.version) + PROMISE))?;
    applies(&project)?;
    let mirror = format!("-net-mirror=https://{}/mirror/", hosted.host());
    assert_eq!(lock_every_platform(&project, &[&mirror])?.len(), 3);

    hosted.release("99.0.0", &[&this_platform()?.triple], None)?;
    hosted.change_zip("99.0.0")?;
    project.write("main.tf", &requiring(&hosted.address(), "99.0.0"))?;
    refuses(&project, "checksum")
}

fn later_releases_keep_earlier_ones_and_every_platform_locks(sandbox: &Sandbox) -> Result<()> {
    let hosted = Hosted::start()?;
    let keyring = Keyring::new()?;
    let first_key = keyring.generate("first")?;
    let second_key = keyring.generate("second")?;
    let here = this_platform()?.triple;
    // Each starts from an empty `dist`, as on a new machine.
    for (version, targets, key) in [
        ("1.0.0", &[here.as_str()][..], &first_key),
        ("1.0.0", &OTHER_TARGETS, &first_key),
        ("1.1.0", &[here.as_str()], &second_key),
    ] {
        hosted.release(version, targets, Some(key))?;
        fs::remove_dir_all(hosted.dist())?;
    }

    let (project, _home) = hosted.user(sandbox)?;
    project.write("main.tf", &requiring(&hosted.address(), "1.0.0"))?;
    assert!(project.run(&["init", "-no-color"])?.contains(first_key.id()));
    assert_eq!(lock_every_platform(&project, &[])?.len(), 3);
    check_packages(&hosted, &fs::read_to_string(project.path(".terraform.lock.hcl"))?)?;
    project.write("main.tf", &requiring(&hosted.address(), ">= 1.0.0"))?;
    let upgraded = project.run(&["init", "-upgrade", "-no-color"])?;
    assert!(upgraded.contains("v1.1.0") && upgraded.contains(second_key.id()), "{upgraded}");
    assert_eq!(files::entries(&hosted.site.folder.join("modules/stable_keys"))?.len(), 2);

    // What is out stays as it is, and a release that is refused adds nothing.
    let before = hosted.listing()?;
    let unsigned = hosted.release("1.1.0", &OTHER_TARGETS, None).expect_err("it is unsigned");
    assert!(format!("{unsigned:#}").contains("--gpg-key"), "{unsigned:#}");
    hosted.change_zip("1.1.0")?;
    let rebuilt = hosted.release("1.1.0", &[&here], Some(&second_key)).expect_err("it differs");
    assert!(format!("{rebuilt:#}").contains("Raise the version"), "{rebuilt:#}");
    assert_eq!(hosted.listing()?, before);
    Ok(())
}

fn a_changed_zip_or_a_wrong_signature_is_refused(sandbox: &Sandbox) -> Result<()> {
    let hosted = Hosted::start()?;
    let keyring = Keyring::new()?;
    let key = keyring.generate("releases")?;
    let here = this_platform()?.triple;
    let (project, _home) = hosted.user(sandbox)?;

    hosted.release("1.0.0", &[&here], Some(&key))?;
    hosted.change_zip("1.0.0")?;
    project.write("main.tf", &requiring(&hosted.address(), "1.0.0"))?;
    refuses(&project, "checksum")?;

    let release = hosted.release("2.0.0", &[&here], Some(&key))?;
    let folder = hosted.folder_of("2.0.0");
    let sums = fs::read_to_string(folder.join(release.sums_name()))?;
    let signature = folder.join(release.signature_name());
    project.write("main.tf", &requiring(&hosted.address(), "2.0.0"))?;
    for wrong in [keyring.generate("stranger")?.sign(&sums)?, key.sign("other sums")?] {
        fs::write(&signature, wrong)?;
        refuses(&project, "signature")?;
    }
    fs::write(&signature, key.sign(&sums)?)?;
    project.run(&["init"]).map(drop)
}

/// OpenTofu 1.12 reads every platform's size and hashes from one answer. The CLI's own lock file
/// says what the hashes should be.
fn check_packages(hosted: &Hosted, lock: &str) -> Result<()> {
    let answer = hosted.site.folder.join("v1/providers/acme/value/1.0.0/download/darwin/amd64");
    let answer: serde_json::Value = serde_json::from_slice(&fs::read(answer)?)?;
    let packages = answer["packages"].as_object().context("the answer has no packages")?;
    assert_eq!(packages.len(), 3);
    for (platform, package) in packages {
        let zip = hosted
            .folder_of("1.0.0")
            .join(format!("terraform-provider-value_1.0.0_{platform}.zip"));
        assert_eq!(package["package_size"], zip.metadata()?.len());
        for hash in [&package["hashes"][0], &package["hashes"][1]] {
            assert!(lock.contains(&hash.to_string()), "{hash} is not in {lock}");
        }
    }
    Ok(())
}

/// Returns the lock file's `h1:` hashes.
fn lock_every_platform(project: &Project<'_>, options: &[&str]) -> Result<Vec<String>> {
    let mut lock = project.command(&["providers", "lock"]);
    lock.args(options).arg(format!("-platform={}", this_platform()?));
    for target in OTHER_TARGETS {
        lock.arg(format!("-platform={}", Platform::of(target)?));
    }
    process::read(&mut lock)?;
    let text = fs::read_to_string(project.path(".terraform.lock.hcl"))?;
    Ok(text.lines().filter(|line| line.contains("\"h1:")).map(str::to_owned).collect())
}

fn refuses(project: &Project<'_>, reason: &str) -> Result<()> {
    let refusal = project.run(&["init", "-upgrade", "-no-color"]).expect_err(reason).to_string();
    assert!(refusal.contains(reason), "{refusal}");
    Ok(())
}
