//! A configuration's source: its files, and the blocks and expressions in them.

mod block;
mod configuration;
pub mod expr;
mod files;
mod folder;
mod gap;
mod installed;
mod json;
pub mod line_endings;
mod load;
mod lower;
mod module;
mod native;
mod overrides;
mod respelling;
mod types;

pub use block::{Argument, Block, BlockKind};
pub use configuration::{Configuration, Tree};
pub use files::{File, Files, Place, Span};
pub use gap::Gap;
pub use module::Module;
pub use types::Type;
