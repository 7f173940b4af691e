//! What the commands of `cargo xtask` share with the tests. It knows nothing of testing, so a
//! release does not depend on test support.

pub mod cargo;
pub mod files;
pub mod process;
pub mod release;
pub mod workspace;
