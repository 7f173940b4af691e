//! A provider binary installs itself into a folder that both CLIs treat as a local mirror.

mod folders;
mod package;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use provider_address::Origin;
use regex_lite::Regex;

use self::folders::UserFolders;
use self::package::Packages;
use crate::console;
use crate::registry::Provider;

/// The mirror that both CLIs search below a root module.
const PROJECT_MIRROR: &str = "terraform.d/plugins";

#[derive(clap::Args)]
pub struct Install {
    /// Use this folder instead of the user's plugin folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Use another source address, so that existing configurations need no edit
    #[arg(long = "as", value_name = "[HOST/]NAMESPACE/NAME")]
    address: Option<String>,
    /// Use another version number, for configurations that pin one
    #[arg(long = "as-version", value_name = "VERSION", value_parser = parse_version)]
    as_version: Option<String>,
    /// Remove every version that is installed under that address, or only the --as-version
    #[arg(long)]
    remove: bool,
}

impl Install {
    pub fn run(self, provider: &Provider) -> Result<()> {
        if self.remove { self.remove(provider) } else { self.add(provider) }
    }

    fn add(&self, provider: &Provider) -> Result<()> {
        let address = self.address(provider);
        let origin = origin_of(&address, provider.name)?;
        let version = self.as_version.as_deref().unwrap_or(provider.version);
        let mirror = match &self.dir {
            Some(dir) => std::path::absolute(dir)?,
            None => UserFolders::find()?.for_install(),
        };
        for full_address in origin.full_addresses(provider.name) {
            let packages = Packages::new(&mirror, &full_address, provider.binary_name());
            let binary = packages
                .add_this_binary(version)
                .with_context(|| format!("cannot install into {}", mirror.display()))?;
            console::say(format!("Installed {}", binary.display()));
        }
        self.print_next_steps(provider.name, &address, version, &mirror);
        let may_be_published = origin.host.is_none() || address != provider.source();
        if self.dir.is_none() && may_be_published {
            console::warn(format!(
                "\nWarning: this hides a registry's {address}, in every version, from all of your \
                 projects.\nTo change one project only, run the same command with --remove, and \
                 then in that\nproject's root module with --dir {PROJECT_MIRROR}."
            ));
        }
        Ok(())
    }

    fn remove(&self, provider: &Provider) -> Result<()> {
        let address = self.address(provider);
        let full_addresses = origin_of(&address, provider.name)?.full_addresses(provider.name);
        let remove_from = |mirror: &Path| -> Result<usize> {
            let mut count = 0;
            for full_address in &full_addresses {
                let packages = Packages::new(mirror, full_address, provider.binary_name());
                for binary in packages.remove(self.as_version.as_deref())? {
                    console::say(format!("Removed {}", binary.display()));
                    count += 1;
                }
            }
            Ok(count)
        };
        let count = match &self.dir {
            Some(dir) => remove_from(&std::path::absolute(dir)?)?,
            None => {
                let folders = UserFolders::find()?;
                remove_from(&folders.traditional)? + remove_from(&folders.data)?
            }
        };
        if count == 0 {
            console::say(format!("No build of ours is installed there as {address}"));
        }
        Ok(())
    }

    fn address(&self, provider: &Provider) -> String {
        match &self.address {
            Some(address) => address.to_lowercase(),
            None => provider.source(),
        }
    }

    fn print_next_steps(&self, name: &str, address: &str, version: &str, mirror: &Path) {
        console::say(format!(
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
        ));
        if self.dir.is_some() {
            console::say(if mirror.ends_with(PROJECT_MIRROR) {
                format!("`init` finds it when it runs in the folder that holds {PROJECT_MIRROR}.")
            } else {
                let folder = mirror.display();
                format!("Give `init -plugin-dir`, or a filesystem_mirror, the folder {folder}")
            });
        }
        console::say(format!(
            "If a .terraform.lock.hcl holds the hash of another build, `init` refuses this one:\n\
             delete the block for {address} from that file and run `init` again."
        ));
    }
}

/// The `[HOST/]NAMESPACE` of a source address as a configuration writes it.
fn origin_of(address: &str, name: &str) -> Result<Origin> {
    let origin = (address.strip_suffix(&format!("/{name}")))
        .with_context(|| format!("the address must end in /{name}, as the binary's name does"))?;
    origin
        .parse()
        .with_context(|| format!("{address:?} is no address of the form [HOST/]NAMESPACE/{name}"))
}

/// Checks that the text is one exact version. The CLIs pass over a folder whose name they cannot
/// read as a version.
fn parse_version(text: &str) -> Result<String> {
    let number = "(0|[1-9][0-9]{0,17})";
    let prerelease = r"(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?";
    let version = Regex::new(&format!(r"^{number}\.{number}\.{number}{prerelease}$"))?;
    ensure!(version.is_match(text), "write one exact version, such as 3.2.1 or 3.2.1-beta.1");
    Ok(text.to_owned())
}
