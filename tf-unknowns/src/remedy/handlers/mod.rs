//! One file for each remedy. Each opens with the code before and after it.

pub mod assumption;
pub mod cidrsubnet;
pub mod coalesce;
pub mod drop_depends_on;
pub mod drop_try;
pub mod first_result;
pub mod ignore_changes;
pub mod input;
pub mod known_keys;
pub mod known_or;
pub mod last_known;
pub mod local_in_between;
pub mod plantimestamp;
pub mod stable_keys;
pub mod staging;
