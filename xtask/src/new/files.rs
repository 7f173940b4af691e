//! New files, written all or not at all.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use codegen::json_schema;
use codegen::model::Kind;
use toolbox::files;

use crate::generate;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $name))
    };
}
pub(super) use template;

pub struct NewFile {
    /// Its path from the repository's root.
    pub path: PathBuf,
    pub text: String,
}

impl NewFile {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// A schema file, after the comment by which editors find its JSON Schema.
    pub fn schema(provider: &str, kind: Kind, name: &str, text: &str) -> Self {
        let (path, up) = if kind == Kind::Provider {
            (format!("schema/{provider}/provider.yaml"), "..")
        } else {
            (format!("schema/{provider}/{}/{name}.yaml", kind.folder()), "../..")
        };
        let json_schema = json_schema::path(kind).replacen("schema", up, 1);
        Self::new(path, format!("# yaml-language-server: $schema={json_schema}\n{text}"))
    }
}

/// Writes the files and generates the rest. A failure leaves none of them, and none of the folders
/// that were made for them, so that the command can be run again.
pub fn create(root: &Path, new_files: &[NewFile]) -> Result<()> {
    let mut additions = BTreeSet::new();
    for NewFile { path, .. } in new_files {
        let file = root.join(path);
        ensure!(!exists(&file), "{} exists; nothing was written", path.display());
        additions.extend(file.ancestors().take_while(|up| !exists(up)).last().map(Path::to_owned));
    }
    let written = write_and_generate(root, new_files);
    if written.is_err() {
        for addition in additions {
            _ = if addition.is_dir() {
                fs::remove_dir_all(addition)
            } else {
                fs::remove_file(addition)
            };
        }
    }
    written.context("nothing was written")
}

/// Whether anything is at this path. A link counts, even one that leads nowhere.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn write_and_generate(root: &Path, new_files: &[NewFile]) -> Result<()> {
    for file in new_files {
        files::write(&root.join(&file.path), &file.text)?;
    }
    generate::quietly(root)
}
