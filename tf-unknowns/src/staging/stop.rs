//! Why there is no next stage.

use std::fmt;

use super::Addresses;
use super::harm::Danger;
use super::history::MAX_STAGES;
use super::wording::{dangers, listed};

#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    PlanFails,
    LacksVariable,
    Unreadable,
    SpecialMode(&'static str),
    NeverKnown { address: String, function: String },
    AlwaysReplaced { address: String, function: String },
    Untraced(String),
    UntracedReplacement(String),
    Harm(Vec<Danger>),
    OutsideSelection(Addresses),
    StageFails(Addresses),
    MovesInTheWay(Addresses),
    CauseReplacedAgain(Addresses),
    ReplacedAgain(Addresses),
    NoProgress(Addresses),
    LastKnownNeverSettles,
    LosesTrigger(Addresses),
    TooManyStages,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::PlanFails => "the plan has an error that no stage can solve".to_owned(),
            Self::LacksVariable => {
                "a variable has no value, and tf-unknowns does not prompt for one: set \
                 TF_VAR_NAME, or pass `-- -var NAME=VALUE` or `-- -var-file=FILE`"
                    .to_owned()
            }
            Self::Unreadable => {
                "the plan cannot be read back with `show -json`, so it cannot be checked".to_owned()
            }
            Self::SpecialMode(mode) => {
                let hint = if *mode == "destroy" { ": try it with -refresh=false" } else { "" };
                format!("an unknown is in the way, but no stage is applied under -{mode}{hint}")
            }
            Self::NeverKnown { address, function } => format!(
                "no stage would help: {address} depends on {function}, which is never known at plan"
            ),
            Self::AlwaysReplaced { address, function } => format!(
                "no stage would help: {address} is replaced in every plan, because {function} is \
                 never known at plan. If that is meant, pass --allow-destroy"
            ),
            Self::Untraced(address) => {
                format!("nothing was found that could be applied first to help {address}")
            }
            Self::UntracedReplacement(address) => format!(
                "nothing was found that could be applied first to spare {address}. To replace it, \
                 pass --allow-destroy"
            ),
            Self::Harm(found) => format!(
                "the next stage is refused, because it would destroy what objects outside it still \
                 depend on:\n{}If they can do without it until a later stage, pass --allow-destroy.",
                dangers(found)
            ),
            Self::OutsideSelection(outside) => format!(
                "the next stage would change {}, which your -target or -exclude is not known to \
                 allow",
                listed(outside)
            ),
            Self::StageFails(causes) => {
                format!("the next stage cannot be planned on its own: {}", listed(causes))
            }
            Self::MovesInTheWay(moved) => format!(
                "each stage must include what has moved ({}), which cannot be planned yet: make \
                 those moves with `state mv`, or apply them before the change that is unknown",
                listed(moved)
            ),
            Self::CauseReplacedAgain(causes) => format!(
                "no stage would help: {} was just made, and is replaced in every plan",
                listed(causes)
            ),
            Self::ReplacedAgain(remade) => format!(
                "{} was just made, and is replaced in every plan. If that is meant, pass \
                 --allow-destroy",
                listed(remade)
            ),
            Self::NoProgress(causes) => {
                format!("no progress: applying {} leaves the same unknown", listed(causes))
            }
            Self::LastKnownNeverSettles => {
                "no progress: last_known needs another apply, which would repeat an earlier one"
                    .to_owned()
            }
            Self::LosesTrigger(owed) => format!(
                "the next stage sets off the `replace_triggered_by` of {} and cannot include it, so \
                 that no later plan would replace it: use `tf-unknowns apply`, which remembers to",
                listed(owed)
            ),
            Self::TooManyStages => format!("one run applies at most {MAX_STAGES} stages"),
        })
    }
}
