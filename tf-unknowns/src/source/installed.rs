//! Where `init` has found each module, from its `modules.json`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::terraform::data_folder;

/// One module call that `init` has installed.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Installed {
    /// The names of the calls from the root, such as `network.subnets`.
    key: String,
    /// The call's `source`, with any variable in it filled in.
    #[serde(default)]
    pub source: String,
    #[serde(rename = "Dir")]
    pub folder: PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    modules: Vec<Installed>,
}

/// The installed modules by their keys. Before `init` has run, there are none.
pub fn modules(root: &Path) -> HashMap<String, Installed> {
    let text = fs::read(data_folder(root).join("modules/modules.json")).unwrap_or_default();
    let manifest: Manifest = serde_json::from_slice(&text).unwrap_or_default();
    manifest.modules.into_iter().map(|module| (module.key.clone(), module)).collect()
}
