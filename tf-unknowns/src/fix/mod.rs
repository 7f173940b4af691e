//! Making the edits that `explain` proposes, each once a trial plan has proven it.
//!
//! A plan stops at its first unknowns, so problems come in *layers*. `mender` edits a `draft` of
//! the user's files and plans it in a mirror, `proof` compares that plan with the one before, and
//! the problems of an accepted plan are the next layer. Only `saving` touches the user's files.

mod draft;
mod layer;
mod mender;
mod moves;
mod outcome;
mod proof;
mod saving;
mod trials;

pub use draft::EditedFile;
pub use layer::Subject;
pub use mender::fix;
pub use outcome::{Left, Made, Obstacle, Outcome};
pub use proof::Objection;
pub use saving::save;
