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
fn remove_finds_what_earlier_releases_installed() -> Result<()> {
    let home = Home::new()?;
    home.installed(&[])?;
    let earlier = home.installed(&["--dir", ".terraform.d/plugins", "--as-version", "0.1.0"])?;
    fs::write(earlier.with_file_name(".tmpAbc123"), "half a copy")?;
    process::read(&mut home.install(&["--remove", "--as-version", "0.2.0"]))?;
    assert_eq!(home.files()?.len(), 3);

    process::read(home.install(&["--remove"]).env("XDG_CONFIG_HOME", home.path(".config")))?;
    assert_eq!(home.files()?, [] as [&Path; 0]);
    assert!(!home.path(".terraform.d").exists(), "it hides OpenTofu's XDG folders");
    Ok(())
}

#[test]
fn remove_takes_an_address_that_an_earlier_release_let_through() -> Result<()> {
    let home = Home::new()?;
    home.installed(&["--dir", "plugins", "--as", "example.com/a-b/value"])?;
    fs::rename(home.path("plugins/example.com/a-b"), home.path("plugins/example.com/a--b"))?;
    let options = ["--dir", "plugins", "--as", "example.com/a--b/value", "--remove"];
    process::read(&mut home.install(&options))?;
    assert_eq!(fs::read_dir(home.path("plugins"))?.count(), 0);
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
