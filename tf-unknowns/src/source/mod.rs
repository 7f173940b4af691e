//! A configuration's source: its files, and the blocks and expressions in them.

mod block;
pub mod expr;
mod files;
mod folder;
mod json;
mod json_tree;
mod line_breaks;
mod load;
mod lower;
mod module;
mod native;
mod types;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
pub use block::{Argument, Block, BlockKind};
pub use files::{File, Files, Place, Span};
pub use module::Module;
pub use types::Type;

use crate::terraform::Product;

pub struct Configuration {
    pub root: Tree,
    pub files: Files,
    pub gaps: Vec<Gap>,
}

/// A module, and the modules that it calls, by the call's name.
pub struct Tree {
    pub module: Rc<Module>,
    pub children: BTreeMap<String, Tree>,
}

/// A part of the source that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gap {
    Syntax { place: Place, message: String },
    Module { name: String, place: Place, is_local: bool },
}

struct SyntaxError {
    position: usize,
    message: String,
}

impl Configuration {
    /// The product decides whether `.tofu` files count.
    pub fn load(root: &Path, product: Product) -> Result<Self> {
        load::load(root, product)
    }

    pub fn has_tofu_files(&self) -> bool {
        self.files.iter().any(|file| folder::is_for_tofu(&file.name))
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { place, message } => {
                write!(f, "{place} cannot be parsed, so the answer leaves out that file: {message}")
            }
            Self::Module { name, place, is_local: true } => {
                write!(f, "the folder of {name} ({place}) is missing, so the answer leaves it out")
            }
            Self::Module { name, place, is_local: false } => write!(
                f,
                "{name} ({place}) is not installed, so the answer leaves it out: \
                 run `terraform init` or `tofu init` first"
            ),
        }
    }
}
