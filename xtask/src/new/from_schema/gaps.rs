//! What the schema language cannot say of a provider, and what was done about it.

use crate::new::notes::{Heading, Notes};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Name,
    Type,
    TooDeep,
    TooLarge,
    WriteOnly,
    ComputedSetting,
    ArgumentInReadOnly,
    ParameterName,
    Version,
    IdentityPart,
    Identity,
    Unidentified,
    /// A part of the listing, by its key.
    Feature(String),
}

impl Heading for Gap {
    fn heading(&self) -> String {
        match self {
            Self::Name => "Left out, because the name is not valid or is taken",
            Self::Type => {
                "Left out, because the type is too deep, or cannot be written or used there"
            }
            Self::TooDeep => "Left out, because it is nested too deeply for a schema file",
            Self::TooLarge => {
                "Left out, because the reference page would pass the registries' limit"
            }
            Self::WriteOnly => "Left out, because it cannot be write-only there",
            Self::ComputedSetting => {
                "Made optional only, because a setting or an argument there is never computed"
            }
            Self::ArgumentInReadOnly => "Made read-only, because the attribute around it is",
            Self::ParameterName => "Renamed, because the parameter's name is not valid or is taken",
            Self::Version => "Given version 0, because only a resource has another",
            Self::IdentityPart => "Left out of an identity, because no attribute can stand for it",
            Self::Identity => "Given no identity, because no attribute can stand for a needed part",
            Self::Unidentified => "Left out, because the resource that it lists has no identity",
            Self::Feature(key) => return format!("Left out, because there are no {key} here"),
        }
        .to_owned()
    }
}

pub type Gaps = Notes<Gap>;
