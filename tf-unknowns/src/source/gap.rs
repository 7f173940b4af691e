//! The parts of a configuration that could not be read.

use std::fmt;

use super::files::Place;

/// A file or a module that the answer leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gap {
    Syntax { place: Place, message: String },
    Module { name: String, place: Place, is_local: bool },
}

/// Why a parser refused a file, and at which byte.
pub struct SyntaxError {
    pub position: usize,
    pub message: String,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { place, message } => {
                write!(f, "{place} cannot be parsed, so the answer leaves out that file: {message}")
            }
            Self::Module { name, place, is_local: true } => {
                write!(f, "the folder of {name} ({place}) is missing, so the answer leaves it out")
            }
            Self::Module { name, place, is_local: false } => write!(
                f,
                "{name} ({place}) is not installed, so the answer leaves it out: \
                 run `terraform init` or `tofu init` first"
            ),
        }
    }
}
