//! What a stage would do to the objects outside it, by the word of the CLI.
//!
//! A stage must destroy and replace just what a plain apply would, and in an order that a plain
//! apply could take. `triggers` asks what it sets off. `rehearsal` plans the whole as if the keys
//! were known, with `stand_ins` for the new values, and `harm` reads from that what must go first,
//! which `retirement` then destroys. A stage that only creates costs no trial.

mod danger;
mod harm;
mod prover;
mod rehearsal;
mod retirement;
mod stand_ins;
mod triggers;

pub use danger::Danger;
pub use prover::{Consequences, Prover};
pub use retirement::{only_retires, retiring};
