//! Explains what is "(known after apply)" in a Terraform or OpenTofu plan, and what to do about it.
//!
//! `cli` and `plan` run and read a plan, `source` reads the
//! configuration, `walk` goes backwards through it, `explain` and `inputs` make answers of that,
//! `remedy` adds to them, `output` prints them, `staging` applies the causes first, and `command`
//! is the command line.

pub mod cli;
pub mod command;
pub mod explain;
pub mod inputs;
pub mod output;
pub mod plan;
pub mod remedy;
pub mod source;
mod staging;
mod walk;
