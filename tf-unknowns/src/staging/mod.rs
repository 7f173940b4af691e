//! Applying a configuration in stages: first what an unknown waits for, and then the rest.
//!
//! `survey` makes a plan and lists each `obstacle` in it, and `decide` says what comes next. `scope`
//! turns causes into targets, and `review` judges the plan of those targets, with the help of `harm`
//! and `history`. Only `survey` and `planner`, which joins these steps, run the CLI.

mod decide;
mod harm;
mod history;
mod last_known;
mod lifecycle;
mod obstacle;
mod options;
mod planner;
mod review;
mod scope;
mod stop;
mod survey;
#[cfg(test)]
mod tests;
pub mod wording;

use std::collections::BTreeSet;

pub use options::{UserOptions, Verb};
pub use planner::Planner;
pub use stop::Stop;

use crate::cli::{Diagnostic, PlanFile};
use crate::explain::Report;
use crate::plan::{Plan, locate};

/// Addresses of instances, as a plan gives them and `-target` takes them.
type Addresses = BTreeSet<String>;

pub enum Next {
    Stage(Box<Stage>),
    /// With the explanation of the plan that led to it.
    Stop(Stop, Option<Box<Report>>),
}

/// A saved plan that is fit to be applied.
pub struct Stage {
    pub extent: Extent,
    pub file: PlanFile,
    /// Whether it is the whole, and that has no change.
    pub has_nothing_to_do: bool,
    /// The memories of the `last_known` modules that may need another apply after it.
    pub memories: Addresses,
    /// Instances outside it whose `replace_triggered_by` it sets off. A later plan replaces them.
    pub owed: Addresses,
    plan: Plan,
    obstacles: Vec<obstacle::Obstacle>,
    /// What `--allow-destroy` has let through.
    dangers: Vec<harm::Danger>,
    warnings: Vec<Diagnostic>,
    /// Why a replacement in it may be needless although none was found to be.
    doubts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extent {
    /// All that the user's options select.
    Whole,
    Targets(Addresses),
    /// A refresh, which records the pending moves and changes no object.
    Moves,
}

/// An address without its keys.
fn block_of(address: &str) -> String {
    locate(address).map_or_else(|| address.to_owned(), |(block, _)| block)
}

fn blocks_of<'a>(addresses: impl IntoIterator<Item = &'a String>) -> BTreeSet<String> {
    addresses.into_iter().map(|address| block_of(address)).collect()
}
