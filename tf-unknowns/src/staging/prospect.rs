//! What would help one problem.

use crate::address::{Address, Addresses};
use crate::explain::{Cause, ProblemKind, Reason};

/// A problem, and what it waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wait {
    pub kind: ProblemKind,
    pub address: Address,
    pub prospect: Prospect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// Applying these instances brings the problem nearer to its end. There are none if it waits
    /// for another problem.
    After(Addresses),
    /// It comes straight from this function, which no plan knows.
    Never(String),
    /// The source shows no cause.
    Untraced,
}

impl Prospect {
    /// What would help a problem with these causes. `needless` holds the instances that the plan
    /// replaces for nothing. To target one of them, or what follows from it, would be to replace
    /// it.
    pub fn of(causes: &[Cause], needless: &Addresses) -> Self {
        let (functions, resources): (Vec<_>, Vec<_>) =
            nearest(causes).into_iter().partition(|(cause, _)| cause.reason == Reason::NeverKnown);
        let in_the_way = functions.iter().find(|(_, is_sure)| *is_sure || resources.is_empty());
        if let Some((function, _)) = in_the_way {
            return Self::Never(function.address.to_string());
        }
        if resources.is_empty() {
            return Self::Untraced;
        }
        let is_needless = |it: &Cause| it.address.object().is_some_and(|it| needless.contains(it));
        let ready = resources.into_iter().filter(|(cause, _)| !leads_to(cause, &is_needless));
        Self::After(ready.filter_map(|(cause, _)| cause.address.object().cloned()).collect())
    }
}

/// Whether this cause, or any behind it, passes the test.
pub fn leads_to(cause: &Cause, is_it: &impl Fn(&Cause) -> bool) -> bool {
    is_it(cause) || cause.causes.iter().any(|behind| leads_to(behind, is_it))
}

/// The first cause on each way that is not a read, and whether that way is sure.
///
/// The furthest would not do: a name can be known before its object exists, and a read would then
/// find nothing.
pub fn nearest(causes: &[Cause]) -> Vec<(&Cause, bool)> {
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
