//! A provider binary installs itself into the folder that both CLIs treat as a local mirror.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::registry::Provider;

/// Each CLI completes an address without a host with its own registry.
const DEFAULT_HOSTS: [&str; 2] = ["registry.terraform.io", "registry.opentofu.org"];

#[derive(clap::Args)]
pub struct Install {
    /// Use this folder instead of the user's plugin folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Use another source address, so that existing configurations need no edit
    #[arg(long = "as", value_name = "[HOST/]NAMESPACE/NAME")]
    address: Option<String>,
    /// Remove this version from that folder and address
    #[arg(long)]
    remove: bool,
}

impl Install {
    pub fn run(self, provider: &Provider) -> Result<()> {
        let mirror = match &self.dir {
            Some(dir) => std::path::absolute(dir)?,
            None => user_plugin_folder()?,
        };
        let address = self.address.clone().unwrap_or_else(|| provider.address()).to_lowercase();
        let file =
            format!("{}_v{}{}", provider.binary_name(), provider.version, env::consts::EXE_SUFFIX);
        for full_address in full_addresses(&address, provider.name)? {
            let folder = mirror.join(full_address).join(provider.version).join(platform());
            let binary = folder.join(&file);
            if self.remove {
                remove(&binary, &mirror)
                    .with_context(|| format!("cannot remove {}", binary.display()))?;
            } else {
                copy_self(&folder, &binary)
                    .with_context(|| format!("cannot write {}", binary.display()))?;
            }
        }
        if !self.remove {
            self.print_next_steps(provider, &address, &mirror);
        }
        Ok(())
    }

    fn print_next_steps(&self, provider: &Provider, address: &str, mirror: &Path) {
        let Provider { name, version, .. } = provider;
        println!(
            r#"
terraform {{
  required_providers {{
    {name} = {{
      source  = "{address}"
      version = "{version}"
    }}
  }}
}}
"#
        );
        if self.dir.is_some() {
            println!(
                "Give `init -plugin-dir`, or a filesystem_mirror, the folder {}",
                mirror.display()
            );
        }
        println!(
            "If a .terraform.lock.hcl holds the hash of another build, `init` refuses this one:\n\
             delete the block for {address} from that file and run `init` again."
        );
    }
}

fn user_plugin_folder() -> Result<PathBuf> {
    let folder = if cfg!(windows) {
        env::var_os("APPDATA").map(|data| Path::new(&data).join("terraform.d"))
    } else {
        env::home_dir().map(|home| home.join(".terraform.d"))
    };
    Ok(folder.context("there is no home folder; pass --dir")?.join("plugins"))
}

fn full_addresses(address: &str, name: &str) -> Result<Vec<String>> {
    let parts: Vec<_> = address.split('/').collect();
    // The parts become folder names, so `..` and the like must not pass.
    let is_name = |part: &&str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._".contains(letter))
    };
    ensure!(
        parts.last() == Some(&name),
        "the address must end in /{name}, as the binary's name does"
    );
    match parts.len() {
        2 if parts.iter().all(is_name) => {
            Ok(DEFAULT_HOSTS.map(|host| format!("{host}/{address}")).into())
        }
        3 if parts.iter().all(is_name) => Ok(vec![address.to_owned()]),
        _ => bail!(
            "{address:?} is no provider address; write NAMESPACE/{name} or HOST/NAMESPACE/{name}"
        ),
    }
}

/// The platform in Go's words, as the CLIs name it.
fn platform() -> String {
    let os = env::consts::OS.replace("macos", "darwin");
    let arch = match env::consts::ARCH {
        "x86_64" => "amd64",
        "x86" => "386",
        "aarch64" => "arm64",
        same => same,
    };
    format!("{os}_{arch}")
}

/// By way of a rename, since the old copy may be running, or may be this very process.
fn copy_self(folder: &Path, binary: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let copy = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    fs::copy(env::current_exe()?, &copy)?;
    copy.persist(binary)?;
    println!("Installed {}", binary.display());
    Ok(())
}

fn remove(binary: &Path, mirror: &Path) -> Result<()> {
    if !binary.try_exists()? {
        println!("Nothing is installed at {}", binary.display());
        return Ok(());
    }
    fs::remove_file(binary)?;
    // An empty version folder would still pass for an installed provider.
    let mut folders = binary.ancestors().skip(1).take_while(|folder| *folder != mirror);
    _ = folders.try_for_each(fs::remove_dir);
    println!("Removed {}", binary.display());
    Ok(())
}
