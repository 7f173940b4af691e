//! The commands of `cargo xtask`, and the pieces of them that the acceptance tests use too.

pub mod bench;
pub mod cargo;
pub mod cli;
pub mod conda;
pub mod demo;
pub mod dist;
pub mod generate;
pub mod install;
pub mod markdown;
pub mod new;
pub mod notices;
pub mod plugin;
pub mod process;
pub mod repository;
pub mod sandbox;
