//! A site behind a server, with the steps of its publisher and the users who reach it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use acceptance::{Project, root};
use anyhow::Result;
use tempfile::TempDir;
use testbed::release::Platform;
use testbed::sandbox::Sandbox;
use testbed::{cargo, files, process};
use xtask::dist::archive::{self, Member};
use xtask::dist::assets::Release;
use xtask::dist::signing::Key;
use xtask::dist::site::Site;

use super::https::Server;
use crate::shipping::without_configuration;

/// A site whose address is its own server's.
pub struct Hosted {
    pub site: Site,
    server: Server,
    pub scratch: TempDir,
}

impl Hosted {
    pub fn start() -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let folder = scratch.path().join("site");
        let server = Server::start(&folder)?;
        let origin = format!("{}/acme", server.address).parse()?;
        Ok(Self { site: Site { folder, origin }, server, scratch })
    }

    pub fn host(&self) -> String {
        self.server.address.to_string()
    }

    pub fn address(&self) -> String {
        format!("{}/value", self.site.origin)
    }

    pub fn dist(&self) -> PathBuf {
        self.scratch.path().join("dist")
    }

    pub fn folder_of(&self, version: &str) -> PathBuf {
        self.site.folder.join("releases/value").join(version)
    }

    /// Releases a line of text as each target's binary, which will do for all but running it.
    pub fn release(&self, version: &str, targets: &[&str], key: Option<&Key>) -> Result<Release> {
        let release = Release { package: cargo::package_of("value"), version: version.into() };
        for target in targets {
            let platform = Platform::of(target)?.to_string();
            let name = format!("terraform-provider-value_v{version}");
            let zip = archive::zip(&[Member::program(name, target.as_bytes().into())])?;
            files::write(&self.dist().join(release.zip_name(&platform)), zip)?;
            files::write(&self.dist().join(release.notices_name(&platform)), "")?;
        }
        self.site.add(root(), &self.dist(), std::slice::from_ref(&release), key)?;
        Ok(release)
    }

    /// Puts a sound zip with another binary in place of the one for this machine.
    pub fn change_zip(&self, version: &str) -> Result<()> {
        let release = Release { package: cargo::package_of("value"), version: version.into() };
        let name = format!("terraform-provider-value_v{version}");
        let zip = archive::zip(&[Member::program(name, "changed".into())])?;
        let file = release.zip_name(&this_platform()?.to_string());
        files::write(&self.folder_of(version).join(file), zip)
    }

    pub fn listing(&self) -> Result<BTreeSet<String>> {
        let found = process::read(Command::new("find").arg(&self.site.folder))?;
        Ok(found.lines().map(str::to_owned).collect())
    }

    /// Trusts the server's authority, and has nothing else.
    pub fn user<'a>(&self, sandbox: &'a Sandbox) -> Result<(Project<'a>, TempDir)> {
        let (mut project, home) = without_configuration(sandbox)?;
        let authority = self.scratch.path().join("authority.pem");
        files::write(&authority, &self.server.authority)?;
        project.env.insert("SSL_CERT_FILE".into(), authority.display().to_string());
        Ok((project, home))
    }

    pub fn mirror_user<'a>(&self, sandbox: &'a Sandbox) -> Result<(Project<'a>, TempDir)> {
        let (project, home) = self.user(sandbox)?;
        let config = format!(
            "provider_installation {{\n  network_mirror {{\n    url = \"https://{}/mirror/\"\n  }}\n}}\n",
            self.host()
        );
        files::write(&home.path().join(".terraformrc"), config)?;
        Ok((project, home))
    }
}

pub fn this_platform() -> Result<Platform> {
    Platform::of(&cargo::host(root())?)
}
