//! What comes after a plan: the plan itself, a stage in front of it, or a stop.

use super::obstacle::{Obstacle, Prospect};
use super::{Addresses, Stop};
use crate::explain::ProblemKind;

/// All that the decision goes by.
#[derive(Clone, Default)]
pub struct Situation {
    pub ending: Ending,
    pub obstacles: Vec<Obstacle>,
    /// Such as `destroy`, under which no stage may create or update anything.
    pub special_mode: Option<&'static str>,
    pub allows_destroy: bool,
}

/// How the plan ended.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Passed,
    /// Each of its errors belongs to an obstacle.
    Blocked,
    LacksVariable,
    Failed,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Decision {
    Apply,
    First(Addresses),
    Stop(Stop),
}

pub fn decide(situation: &Situation) -> Decision {
    match (situation.ending, situation.special_mode) {
        (Ending::LacksVariable, _) => return Decision::Stop(Stop::LacksVariable),
        // A plain apply would change nothing, so neither do we.
        (Ending::Failed, _) => return Decision::Stop(Stop::PlanFails),
        (Ending::Blocked, Some(mode)) => return Decision::Stop(Stop::SpecialMode(mode)),
        (Ending::Passed, Some(_)) => return Decision::Apply,
        (Ending::Passed | Ending::Blocked, None) => {}
    }
    let mut causes = Addresses::new();
    let mut untraced = None;
    for Obstacle { kind, address, prospect } in &situation.obstacles {
        let is_replacement = *kind == ProblemKind::Replacement;
        match prospect {
            Prospect::After(its_causes) => causes.extend(its_causes.iter().cloned()),
            Prospect::Never(_) | Prospect::Untraced
                if is_replacement && situation.allows_destroy => {}
            Prospect::Never(function) => {
                let (address, function) = (address.clone(), function.clone());
                return Decision::Stop(match is_replacement {
                    true => Stop::AlwaysReplaced { address, function },
                    false => Stop::NeverKnown { address, function },
                });
            }
            Prospect::Untraced if is_replacement => {
                untraced.get_or_insert(Stop::UntracedReplacement(address.clone()));
            }
            Prospect::Untraced => untraced = Some(Stop::Untraced(address.clone())),
        }
    }
    match (causes.is_empty(), untraced, situation.ending) {
        // What is untraced may have the same causes.
        (false, _, _) => Decision::First(causes),
        (true, Some(stop), _) => Decision::Stop(stop),
        (true, None, Ending::Passed) => Decision::Apply,
        (true, None, _) => Decision::Stop(Stop::PlanFails),
    }
}
