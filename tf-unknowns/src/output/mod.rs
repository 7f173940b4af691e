//! Each form in which an answer is printed.

pub mod diff;
pub mod fixes;
mod grouping;
pub mod json;
pub mod markdown;
pub mod review;
mod snippets;
pub mod text;
mod wording;
