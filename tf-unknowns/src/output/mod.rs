//! Each form in which an answer is printed.

mod grouping;
pub mod json;
pub mod markdown;
pub mod review;
mod snippets;
pub mod text;
mod wording;
