//! Naming the `file()` call behind an apply that failed because a file changed after the plan.

use crate::address::Address;
use crate::explain::file_reads;
use crate::source::Configuration;

/// What to add to the message about a failed apply: the file reads that may be behind the CLI's
/// errors. It is usually empty.
pub fn hint(errors: &str, configuration: &Configuration) -> String {
    let mut text = String::new();
    for resource in inconsistent_resources(errors) {
        for read in file_reads(configuration, &resource) {
            text += &format!("\n  {resource} takes {}() at {}", read.function, read.place);
        }
    }
    match text.is_empty() {
        true => text,
        false => format!(", perhaps because a file was written after the plan had read it:{text}"),
    }
}

fn inconsistent_resources(errors: &str) -> Vec<Address> {
    // The CLI breaks its lines, and with colours draws a bar in front of each.
    let words = errors.split_whitespace().filter(|word| !word.contains('│'));
    let text = words.collect::<Vec<_>>().join(" ");
    let starts = text.split("When expanding the plan for ").skip(1);
    let mut resources: Vec<_> =
        starts.filter_map(|rest| rest.split_once(" to include")?.0.parse().ok()).collect();
    resources.dedup();
    resources
}
