//! The commands of `cargo xtask`.

pub mod address;
pub mod bench;
mod command;
mod compatibility;
pub mod demo;
pub mod dist;
pub mod generate;
mod gitea;
mod guides;
pub mod install;
pub mod markdown;
pub mod new;
pub mod repository;
mod review_aws;

pub use command::main;
