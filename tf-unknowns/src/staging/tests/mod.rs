//! The decisions of staging, as tables.

mod decide;
mod obstacle;
mod options;
mod review;

use super::Addresses;

fn set(addresses: &str) -> Addresses {
    addresses.split_whitespace().map(str::to_owned).collect()
}
