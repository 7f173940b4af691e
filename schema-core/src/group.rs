//! Constraints on several attributes at once.

use crate::Presence;

/// Attributes of one object, of which a certain number must be set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub quota: Quota,
    pub names: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quota {
    ExactlyOne,
    AtLeastOne,
}

impl Group {
    /// Whether the configuration breaks it, however its unknown values turn out.
    pub fn is_broken(&self, presence_of: &dyn Fn(&str) -> Presence) -> bool {
        let count = |wanted| self.names.iter().filter(|name| presence_of(name) == wanted).count();
        let has_none = count(Presence::Unset) == self.names.len();
        match self.quota {
            Quota::ExactlyOne => has_none || count(Presence::Set) > 1,
            Quota::AtLeastOne => has_none,
        }
    }

    /// One sentence, for the error and the reference page alike.
    pub fn describe(&self) -> String {
        format!("Set {} of `{}`.", self.quota.words(), self.names.join("`, `"))
    }

    /// Whether every configuration that satisfies this group satisfies `other`.
    pub fn implies(&self, other: &Self) -> bool {
        let is_within = self.names.iter().all(|name| other.names.contains(name));
        match other.quota {
            Quota::ExactlyOne => {
                is_within && self.quota == other.quota && self.names.len() == other.names.len()
            }
            Quota::AtLeastOne => is_within,
        }
    }
}

impl Quota {
    pub fn words(self) -> &'static str {
        match self {
            Self::ExactlyOne => "exactly one",
            Self::AtLeastOne => "at least one",
        }
    }
}
