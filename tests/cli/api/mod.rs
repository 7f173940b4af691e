//! A provider that is YAML alone, against a mock with the faults that Gitea cannot show.
//! `cargo xtask gitea` is the proof on a real service.

mod connection;
mod directions;
mod failures;
mod http;
#[cfg(unix)]
mod interruption;
mod lists;
mod mock;
mod user;
mod waits;

use acceptance::suite::Suite;

pub fn add_to(suite: &mut Suite) {
    suite.add_scenarios(connection::SCENARIOS);
    suite.add_scenarios(directions::SCENARIOS);
    suite.add_scenarios(failures::SCENARIOS);
    #[cfg(unix)]
    suite.add_scenarios(interruption::SCENARIOS);
    suite.add_scenarios(lists::SCENARIOS);
    suite.add_scenarios(waits::SCENARIOS);
}
