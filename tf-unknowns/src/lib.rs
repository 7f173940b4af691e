//! Explains what is "(known after apply)" in a Terraform or OpenTofu plan, and what to do about it.
//!
//! `terraform` runs the CLI, and `plan` and `source` read its plan and the configuration. `walk`
//! goes backwards through the source, and `explain` and `inputs` make answers of that. `trial` asks
//! the CLI what an edited copy would do. `staging` turns causes into stages, `remedy` turns them
//! into edits, which `fix` proves. `output` prints all that, and `subcommands` is the command line.

pub mod address;
pub mod explain;
pub mod fix;
mod import;
pub mod inputs;
pub mod output;
pub mod plan;
pub mod remedy;
pub mod review;
pub mod source;
pub mod staging;
pub mod subcommands;
pub mod terraform;
pub mod trial;
mod walk;
