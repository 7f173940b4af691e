//! Trial plans: asking the CLI what it would do if the source were a little different.
//!
//! A [`Trial`] collects edits, and plans in a private [`Mirror`] of the user's folder that has
//! them. It reads the real state, takes no lock, and changes nothing of the user's.

mod draft;
mod keys;
mod mirror;
mod per_instance;
mod references;
mod splice;

pub use draft::{Trial, UNKNOWN};
pub use keys::{Blocked, keys_with_unknown_values, stored_keys};
pub use mirror::Mirror;
pub use references::{references_in, references_to};
