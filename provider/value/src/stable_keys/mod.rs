//! The decisions of the `stable_keys` module.

mod assign;
mod digest;
#[cfg(test)]
mod tests;

pub use self::assign::{Element, Slot, assign};
pub use self::digest::digest;
