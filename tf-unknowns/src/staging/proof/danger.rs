//! An object that a stage would destroy while others depend on it.

use std::fmt;

use crate::address::{Address, Addresses};
use crate::staging::listing::listed;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Danger {
    pub destroyed: Address,
    /// Objects that use it and would change only in a later stage.
    pub users: Addresses,
    /// Objects that depend on it, and of which no trial could tell whether they stay.
    pub unproven: Addresses,
}

impl fmt::Display for Danger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { destroyed, users, unproven } = self;
        if !users.is_empty() {
            writeln!(f, "  {destroyed} is used by {}", listed(users))?;
        }
        if !unproven.is_empty() {
            writeln!(
                f,
                "  {destroyed} is used by {}, and no plan can tell whether that stays",
                listed(unproven)
            )?;
        }
        Ok(())
    }
}
