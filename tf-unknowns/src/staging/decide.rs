//! What comes after a plan: the plan itself, a stage in front of it, or a stop.

use super::prospect::{Prospect, Wait};
use super::stop::Stop;
use crate::explain::ProblemKind;

/// How a plan ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Passed,
    /// The plan failed, and each of its errors belongs to a problem.
    Blocked,
    LacksVariable,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    Apply,
    Stage,
    Stop(Stop),
}

/// Decides what follows a plan that ended like this. Under a special mode, such as `destroy`, no
/// stage may create or update anything.
pub fn decide(ending: Ending, waits: &[Wait], special_mode: Option<&'static str>) -> Decision {
    match (ending, special_mode) {
        (Ending::LacksVariable, _) => return Decision::Stop(Stop::LacksVariable),
        // A plain apply would change nothing, so neither do we.
        (Ending::Failed, _) => return Decision::Stop(Stop::PlanFails),
        (Ending::Blocked, Some(mode)) => return Decision::Stop(Stop::SpecialMode(mode)),
        (Ending::Passed, Some(_)) => return Decision::Apply,
        (Ending::Passed | Ending::Blocked, None) => {}
    }
    let (mut has_causes, mut untraced) = (false, None);
    for Wait { kind, address, prospect } in waits {
        match prospect {
            Prospect::After(causes) => has_causes |= !causes.is_empty(),
            // No stage would spare it, so it happens as it would in a plain apply.
            Prospect::Never(_) | Prospect::Untraced if *kind == ProblemKind::Replacement => {}
            Prospect::Never(function) => {
                let (address, function) = (address.clone(), function.clone());
                return Decision::Stop(Stop::NeverKnown { address, function });
            }
            Prospect::Untraced => untraced = Some(address),
        }
    }
    match (has_causes, untraced, ending) {
        // What is untraced may have the same causes.
        (true, _, _) => Decision::Stage,
        (false, Some(address), _) => Decision::Stop(Stop::Untraced(address.clone())),
        (false, None, Ending::Passed) => Decision::Apply,
        (false, None, _) => Decision::Stop(Stop::PlanFails),
    }
}
