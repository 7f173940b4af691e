//! Where the unknown keys of a `for_each` are made, and what else has to change with them.

mod flow;
mod readers;

pub use flow::{KeyFlow, list_in_set};
