//! The folders of a user that both CLIs search for providers, with no configuration.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

pub struct UserFolders {
    /// `~/.terraform.d/plugins`. Once its parent exists, OpenTofu stops reading
    /// `$XDG_CONFIG_HOME/opentofu`, credentials included, so it is never created here.
    pub traditional: PathBuf,
    /// The plugin folder in the place that the platform has for an application's data.
    pub data: PathBuf,
}

impl UserFolders {
    pub fn find() -> Result<Self> {
        // Not `env::home_dir`: its fallback loads libraries, which a static binary cannot rely on.
        let variable = if cfg!(windows) { "APPDATA" } else { "HOME" };
        let home = folder_in(variable)
            .with_context(|| format!("{variable} names no folder; set it or pass --dir"))?;
        let traditional = if cfg!(windows) { "terraform.d" } else { ".terraform.d" };
        let data = if cfg!(windows) {
            home.join("HashiCorp").join("Terraform")
        } else if cfg!(target_os = "macos") {
            home.join("Library/Application Support/io.terraform")
        } else {
            let shared = folder_in("XDG_DATA_HOME").unwrap_or_else(|| home.join(".local/share"));
            shared.join("terraform")
        };
        Ok(Self { traditional: home.join(traditional).join("plugins"), data: data.join("plugins") })
    }

    /// The folder to install into: the traditional one if it exists, or else `data`. The CLIs
    /// search the traditional one first, so an old copy there would hide a new one elsewhere. On
    /// Windows it is always used, since there is no XDG folder to protect.
    pub fn for_install(self) -> PathBuf {
        if cfg!(windows) || self.traditional.is_dir() { self.traditional } else { self.data }
    }
}

/// The absolute folder that a variable names. The CLIs ignore a relative path in the XDG variables.
fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute())
}
