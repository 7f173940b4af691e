//! Changes to the user's files, made at the nodes of the syntax tree and in each file's syntax.

mod blocks;
mod change;
mod code;
mod comments;
mod editor;
mod lists;
pub mod names;

pub use blocks::block_text;
pub use change::{Edit, TextChange, edits};
pub use code::Code;
pub use editor::Editor;
