//! What `cargo xtask` and the tests both need to run a provider: its binary, a CLI, and a sandbox
//! in which that CLI sees nothing of the user's.

pub mod cli;
pub mod conda;
mod opentofu;
pub mod plan;
pub mod plugin;
pub mod sandbox;

pub use toolbox::{cargo, files, process, release, workspace};
