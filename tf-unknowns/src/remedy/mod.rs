//! What to do about each problem: an edit of the user's files, or an apply in stages.
//!
//! Each file in `handlers` proposes one kind of edit for one cause. `search` puts those together
//! until all the causes of a problem are mended, and `advisor` orders them and adds staging.

mod advice;
mod advisor;
mod edit;
mod evaluation;
mod handlers;
mod keys;
mod kind;
mod proposal;
mod rekeying;
mod search;
mod unknown_value;
mod workbench;

pub use advice::{Class, Remedy};
pub use advisor::{Advice, advise, for_problems};
pub use edit::{Edit, block_text, edits};
pub use kind::RemedyKind;
pub use proposal::Proposal;
pub use rekeying::Rekeying;
