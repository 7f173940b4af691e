//! The forms of a review. `outline` orders it for a reader, and `text` and `markdown` lay that out.

mod json;
mod markdown;
mod outline;
mod sentences;
mod text;
mod values;

pub use json::json;
pub use markdown::markdown;
pub use text::{remarks, text};
