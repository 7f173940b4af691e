//! The modules as archives, which a `source` names by URL. Terraform's module registry protocol
//! answers with a header, and a folder of files cannot set one.

use std::fs;
use std::path::Path;

use anyhow::Result;
use toolbox::files;

use super::Draft;
use crate::dist::archive::{self, Member};
use crate::dist::assets::Release;

/// The provider that the modules are built on. They are released with it, under its version.
const PROVIDER: &str = "value";

pub fn add(draft: &mut Draft<'_>, root: &Path, release: &Release) -> Result<()> {
    if release.provider() != Some(PROVIDER) {
        return Ok(());
    }
    let modules = root.join("modules");
    for module in files::entries(&modules)?.iter().filter(|entry| entry.is_dir()) {
        let name = module.strip_prefix(&modules)?.display();
        draft.publish(format!("modules/{name}/{}.zip", release.version), pack(root, module)?)?;
    }
    Ok(())
}

/// A module's archive: its configuration, its page and the licence, without tests or state.
fn pack(root: &Path, module: &Path) -> Result<Vec<u8>> {
    let mut members = vec![Member::text("LICENSE".into(), fs::read(root.join("LICENSE"))?)];
    collect(module, "", &mut members)?;
    archive::zip(&members)
}

/// Adds a folder, whose path in the archive is `prefix`, and the modules nested in it.
fn collect(folder: &Path, prefix: &str, members: &mut Vec<Member>) -> Result<()> {
    for path in files::entries(folder)? {
        let name = format!("{prefix}{}", path.strip_prefix(folder)?.display());
        if path.is_dir() && name != "tests" {
            collect(&path, &format!("{name}/"), members)?;
        } else if path.extension().is_some_and(|extension| extension == "tf" || extension == "md") {
            members.push(Member::text(name, fs::read(&path)?));
        }
    }
    Ok(())
}
