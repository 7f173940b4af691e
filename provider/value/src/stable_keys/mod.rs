//! The decisions of the `stable_keys` module.

pub mod assign;
pub mod digest;
pub mod explain;
pub mod lists;
#[cfg(test)]
mod tests;
