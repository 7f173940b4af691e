//! What `cargo xtask` and the tests both need to run a provider: its binary, a CLI, and a sandbox
//! in which that CLI sees nothing of the user's.

pub mod cargo;
pub mod cli;
pub mod conda;
pub mod files;
mod opentofu;
pub mod plan;
pub mod plugin;
pub mod process;
pub mod release;
pub mod sandbox;
