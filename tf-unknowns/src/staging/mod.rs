//! Applying a configuration in stages: first what an unknown waits for, and then the rest.
//!
//! The walk proposes, and the CLI proves. A `survey` makes a plan and explains it, `proposal` turns
//! the causes into targets, and `decide` says whether there is to be a stage. `search` plans those
//! targets, `targeting` corrects them until the CLI accepts them, and `proof` asks trial plans what
//! the stage would do to everything else. The `planner` joins these steps, and keeps the `history`.

pub mod changed_files;
mod changes;
mod decide;
mod dependencies;
mod foresight;
mod history;
mod holding;
mod last_known;
mod listing;
mod options;
mod planner;
mod proof;
mod proposal;
mod prospect;
mod provider_errors;
mod search;
mod stage;
mod stop;
mod survey;
mod targeting;
#[cfg(test)]
mod tests;
pub mod wording;

pub use dependencies::Dependencies;
pub use options::{UserOptions, Verb};
pub use planner::Planner;
pub use proposal::{StageProposal, propose};
pub use prospect::{Prospect, Wait};
pub use stage::{Extent, Next, Stage};
pub use stop::Stop;
