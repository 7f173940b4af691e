//! The binary's `install` command, where no CLI is needed to judge it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use acceptance::binary;
use anyhow::{Context, Result};
use tempfile::TempDir;
use testbed::{files, process};

struct Home(TempDir);

impl Home {
    fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    fn path(&self, below: &str) -> PathBuf {
        self.0.path().join(below)
    }

    fn install(&self, options: &[&str]) -> Command {
        let mut install = Command::new(&binary("value").path);
        install.arg("install").args(options).current_dir(self.0.path()).env("HOME", self.0.path());
        install.env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
        install
    }

    /// Returns the first binary that was written.
    fn installed(&self, options: &[&str]) -> Result<PathBuf> {
        let printed = process::read(&mut self.install(options))?;
        let path = printed.lines().find_map(|line| line.strip_prefix("Installed "));
        Ok(path.context("nothing was installed")?.into())
    }

    fn refusal(&self, options: &[&str]) -> String {
        process::read(&mut self.install(options)).expect_err("it is refused").to_string()
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let found = process::read(Command::new("find").arg(self.0.path()).args(["-type", "f"]))?;
        Ok(found.lines().map(PathBuf::from).collect())
    }
}

#[test]
fn the_traditional_folder_is_used_only_where_it_exists() -> Result<()> {
    let home = Home::new()?;
    let traditional = home.path(".terraform.d/plugins");
    assert!(!home.installed(&[])?.starts_with(&traditional));
    assert!(!home.path(".terraform.d").exists());
    fs::create_dir_all(&traditional)?;
    assert!(home.installed(&[])?.starts_with(&traditional));
    Ok(())
}

#[test]
fn remove_takes_one_version_or_all_from_every_folder_of_the_user() -> Result<()> {
    let home = Home::new()?;
    home.installed(&[])?;
    home.installed(&["--dir", ".terraform.d/plugins", "--as-version", "0.1.0"])?;
    process::read(&mut home.install(&["--remove", "--as-version", "0.2.0"]))?;
    assert_eq!(home.files()?.len(), 2);

    process::read(&mut home.install(&["--remove"]))?;
    assert_eq!(home.files()?, [] as [&Path; 0]);
    Ok(())
}

#[test]
fn another_provider_under_the_address_is_neither_replaced_nor_removed() -> Result<()> {
    let home = Home::new()?;
    let options = ["--as", "example.com/pseudo-dynamic/value", "--as-version", "0.5.5"];
    let theirs = home.installed(&options)?;
    fs::write(&theirs, "the Go provider")?;
    assert!(home.refusal(&options).contains("is not a build of ours"));
    process::read(home.install(&options).arg("--remove"))?;
    assert_eq!(fs::read_to_string(theirs)?, "the Go provider");
    Ok(())
}

#[test]
fn hiding_a_registrys_provider_from_every_project_gets_a_warning() -> Result<()> {
    let home = Home::new()?;
    let warning = |options: &[&str]| -> Result<String> {
        Ok(String::from_utf8(home.install(options).output()?.stderr)?)
    };
    assert!(warning(&["--as", "pseudo-dynamic/value"])?.contains("--dir terraform.d/plugins"));
    assert_eq!(warning(&["--as", "pseudo-dynamic/value", "--dir", "terraform.d/plugins"])?, "");
    assert_eq!(warning(&[])?, "");
    Ok(())
}

#[test]
fn an_address_or_a_version_is_never_a_path() -> Result<()> {
    let home = Home::new()?;
    for address in ["../../value", "../value", "/value", "value", "a/b/c/value", "hashicorp/null"] {
        let refusal = home.refusal(&["--as", address, "--dir", "a/b/plugins"]);
        assert!(refusal.contains("address"), "{refusal}");
    }
    assert!(home.refusal(&["--as", "../../value", "--remove"]).contains("address"));
    for version in ["../1.0.0", "1.0", "v1.0.0", "01.0.0", "~> 1.0.0", "1.0.0-a/b", ""] {
        let refusal = home.refusal(&["--as-version", version]);
        assert!(refusal.contains("one exact version"), "{refusal}");
    }
    assert_eq!(files::entries(&home.path(""))?, [] as [&Path; 0]);
    Ok(())
}

#[test]
fn installs_finish_side_by_side_and_with_nobody_reading() -> Result<()> {
    let home = Home::new()?;
    let mut running = Vec::new();
    for _ in 0..3 {
        let (reader, writer) = std::io::pipe()?;
        drop(reader);
        let mut install = home.install(&["--as", "pseudo-dynamic/value"]);
        running.push(install.stdout(writer.try_clone()?).stderr(Stdio::from(writer)).spawn()?);
    }
    for mut install in running {
        assert!(install.wait()?.success());
    }
    // One for each CLI's registry.
    assert_eq!(home.files()?.len(), 2);
    Ok(())
}
