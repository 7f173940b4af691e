//! Applying a configuration in stages: first what an unknown waits for, and then the rest.

mod dependencies;
mod proposal;
mod prospect;

pub use dependencies::Dependencies;
pub use proposal::{Proposal, propose};
pub use prospect::Prospect;
