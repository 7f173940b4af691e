//! What would help one problem.

use crate::address::{Address, Addresses};
use crate::explain::{Cause, Reason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// Applying these brings it nearer. There are none if it waits for another problem.
    After(Addresses),
    /// It comes straight from this function, which no plan knows.
    Never(String),
    /// The source shows no cause.
    Untraced,
}

impl Prospect {
    /// `needless` holds the instances that the plan replaces for nothing. To target one of them, or
    /// what follows from it, would be to replace it.
    pub fn of(causes: &[Cause], needless: &Addresses) -> Self {
        let nearest = nearest(causes);
        let function = |is_sure: bool| {
            let mut functions = nearest.iter().filter(|it| it.0.reason == Reason::NeverKnown);
            functions.find(|it| it.1 || !is_sure).map(|it| it.0.address.to_string())
        };
        if let Some(function) = function(true) {
            return Self::Never(function);
        }
        let resources: Vec<_> = nearest.iter().filter(|it| resource_of(it.0).is_some()).collect();
        if resources.is_empty() {
            return function(false).map_or(Self::Untraced, Self::Never);
        }
        let follows = |cause: &Cause| resource_of(cause).is_some_and(|it| needless.contains(&it));
        let ready = resources.into_iter().map(|it| it.0).filter(|it| !leads_to(it, &follows));
        Self::After(ready.filter_map(resource_of).collect())
    }
}

/// The instance that a cause names, unless it is a function.
pub fn resource_of(cause: &Cause) -> Option<Address> {
    cause.address.object().cloned()
}

/// Whether this cause, or any behind it, is of a kind.
pub fn leads_to(cause: &Cause, is_it: &impl Fn(&Cause) -> bool) -> bool {
    is_it(cause) || cause.causes.iter().any(|behind| leads_to(behind, is_it))
}

/// The first cause on each way that is not a read, and whether that way is sure.
///
/// The furthest would not do: a name can be known before its object exists, and a read would then
/// find nothing.
fn nearest(causes: &[Cause]) -> Vec<(&Cause, bool)> {
    let mut found = Vec::new();
    for cause in causes {
        match cause.reason {
            Reason::ReadAtApply => {
                let behind = nearest(&cause.causes).into_iter();
                found.extend(behind.map(|(it, is_sure)| (it, is_sure && cause.is_exact)));
            }
            Reason::Created
            | Reason::Replaced
            | Reason::Updated
            | Reason::Destroyed
            | Reason::NeverKnown
            | Reason::Candidate => found.push((cause, cause.is_exact)),
        }
    }
    found
}
