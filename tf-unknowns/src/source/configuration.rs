//! A root module with all the modules below it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::block::{Block, BlockKind};
use super::expr::Kind;
use super::files::Files;
use super::folder;
use super::gap::Gap;
use super::module::Module;

/// The source of a root module and of every module that it calls.
pub struct Configuration {
    /// The folder of the root module, as it was given.
    pub folder: PathBuf,
    pub root: Tree,
    pub files: Files,
    pub gaps: Vec<Gap>,
}

/// A module, and the modules that it calls, by the call's name.
pub struct Tree {
    pub module: Rc<Module>,
    pub children: BTreeMap<String, Tree>,
}

impl Configuration {
    /// Where the state is kept: `cloud` for a `cloud` block, and else the type of the `backend`.
    pub fn backend(&self) -> Option<&str> {
        // Override files come last, and either block there replaces either block before it.
        self.root.module.blocks_of(BlockKind::Terraform).filter_map(backend_in).last()
    }

    pub fn has_tofu_files(&self) -> bool {
        self.files.iter().any(|file| folder::is_for_tofu(&file.name))
    }
}

fn backend_in(settings: &Block) -> Option<&str> {
    if settings.value("cloud").is_some() {
        return Some("cloud");
    }
    let by_type = settings.value("backend")?.descendants().find_map(|expr| match &expr.kind {
        Kind::Object(entries) => Some(entries),
        _ => None,
    })?;
    let mut types = by_type.iter().filter_map(|entry| entry.key.as_word()).map(|word| &**word);
    types.find(|&word| word != "//")
}
