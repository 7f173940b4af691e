//! What an API's description does not say, and what was done about it.

use crate::new::notes::{Heading, Notes};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    Authentication,
    ItemPath,
    Key,
    Envelope,
    WholePatch,
    Paging,
    Wait,
    Secret,
    CreateOnly,
    NeverReturned,
    ServerDefault,
    Renamed,
    UnusableName,
    UnusableType,
    UnmatchedSecret,
    RequiredParameter,
}

pub type Guesses = Notes<Guess>;

impl Heading for Guess {
    fn heading(&self) -> String {
        match self {
            Self::Authentication => "Check how the provider signs in",
            Self::ItemPath => "Taken for the path of one object, though it is not below the collection",
            Self::Key => "Taken for what identifies an object in its path",
            Self::Envelope => "Taken for an envelope",
            Self::WholePatch => {
                "Sent whole, since the file does not promise a merge patch; remove `body` if it is one"
            }
            Self::Paging => "Check the paging, which the file does not describe",
            Self::Wait => "Answered with 202, so it may need a `wait`",
            Self::Secret => "Made sensitive by its name or format; look for other secrets",
            Self::CreateOnly => "Made to force replacement, because no update takes it",
            Self::NeverReturned => "Not read back, because the answer lacks it or has another type",
            Self::ServerDefault => {
                "Made optional and computed, since the API may have a default. Removing such an \
                 argument keeps its value; to clear it instead, remove `computed` and `stable`"
            }
            Self::Renamed => "Renamed, because Terraform or a path takes the name",
            Self::UnusableName => "Left out, because the name is not valid or is taken",
            Self::UnusableType => "Left out, because it holds itself, is too deep, or has no one type",
            Self::UnmatchedSecret => "Left out, because nothing tells whose each of its secrets is",
            Self::RequiredParameter => "Left out, though the file requires this query parameter",
        }
        .to_owned()
    }
}
