//! Lists in a sentence.

use crate::address::Addresses;

const MAX_LISTED: usize = 10;

pub fn listed(addresses: &Addresses) -> String {
    shortened(addresses.iter().map(ToString::to_string).collect()).join(", ")
}

/// A long list ends in the number of items that it leaves out.
pub fn shortened(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MAX_LISTED + 1 {
        let more = format!("and {} more", items.len() - MAX_LISTED);
        items.splice(MAX_LISTED.., [more]);
    }
    items
}
