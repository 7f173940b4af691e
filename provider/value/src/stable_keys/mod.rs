//! The decisions of the `stable_keys` module.

mod assign;
mod digest;
mod explain;
mod positional;
#[cfg(test)]
mod tests;

pub use self::assign::{Element, Slot, assign, stored_keys};
pub use self::digest::digest;
pub use self::explain::{guess_warning, mismatch};
pub use self::positional::{Positional, by_position};
