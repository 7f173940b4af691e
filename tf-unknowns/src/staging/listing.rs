//! Lists in a sentence.

use crate::address::Addresses;

const MAX_LISTED: usize = 10;

pub fn listed(addresses: &Addresses) -> String {
    shortened(addresses.iter().map(ToString::to_string).collect()).join(", ")
}

/// Cuts a long list short, and ends it with the number of items left out.
pub fn shortened(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MAX_LISTED + 1 {
        let more = format!("and {} more", items.len() - MAX_LISTED);
        items.splice(MAX_LISTED.., [more]);
    }
    items
}
