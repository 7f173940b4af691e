//! Why there is no next stage.

use std::fmt;

use super::listing::listed;
use super::proof::Danger;
use crate::address::{Address, Addresses};

pub const MAX_STAGES: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    PlanFails,
    LacksVariable,
    UnreadablePlan,
    /// A file or a module that we cannot read, in the words of its warning.
    UnreadableSource(String),
    SpecialMode(&'static str),
    NeverKnown {
        address: Address,
        function: String,
    },
    Untraced(Address),
    Harm(Vec<Danger>),
    UnprovenTriggers(Addresses),
    CannotRetire(Addresses),
    OutsideSelection(Addresses),
    StageFails(Addresses),
    MovesInTheWay(Addresses),
    CannotHold(Addresses),
    NoProgress(Addresses),
    NeverSettles,
    LosesTrigger(Addresses),
    RecursInPipeline(Addresses),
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
            Self::UnreadablePlan => {
                "the plan cannot be read back with `show`, so it cannot be checked".to_owned()
            }
            Self::UnreadableSource(gap) => format!(
                "the next stage changes objects that exist, and what depends on them cannot be \
                 told: {gap}"
            ),
            Self::SpecialMode(mode) => {
                let hint = if *mode == "destroy" { ": try it with -refresh=false" } else { "" };
                format!("an unknown is in the way, but no stage is applied under -{mode}{hint}")
            }
            Self::NeverKnown { address, function } => format!(
                "no stage would help: {address} depends on {function}, which is never known at plan"
            ),
            Self::Untraced(address) => {
                format!("nothing was found that could be applied first to help {address}")
            }
            Self::Harm(dangers) => format!(
                "the next stage is refused, because it would destroy what objects outside it still \
                 use:\n{}If they can do without it until a later stage, pass --allow-destroy.",
                dangers.iter().map(Danger::to_string).collect::<String>()
            ),
            Self::UnprovenTriggers(instances) => format!(
                "no trial plan could show whether the next stage sets off the \
                 `replace_triggered_by` of {}: apply the cause with -target, and -replace what it \
                 triggers",
                listed(instances)
            ),
            Self::CannotRetire(instances) => format!(
                "{} must be destroyed before the next stage, and no plan could be made that does \
                 only that: destroy them with `destroy -target`, and run this again",
                listed(instances)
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
            Self::CannotHold(again) => format!(
                "{} is replaced in every plan, and no plan could be made that leaves only it alone: \
                 finish with a plain apply, which replaces it once more",
                listed(again)
            ),
            Self::NoProgress(causes) => {
                format!("no progress: applying {} leaves the same unknown", listed(causes))
            }
            Self::NeverSettles => {
                "no progress: last_known, or a change that the CLI has put off, needs another \
                 apply, which would repeat an earlier one"
                    .to_owned()
            }
            Self::LosesTrigger(owed) => format!(
                "the next stage sets off the `replace_triggered_by` of {} and cannot include it, so \
                 that no later plan would replace it: use `tf-unknowns apply`, which remembers to",
                listed(owed)
            ),
            Self::RecursInPipeline(causes) => format!(
                "{} changes in every plan, so this stage would come again each time: use \
                 `tf-unknowns apply`, which applies it once",
                listed(causes)
            ),
            Self::TooManyStages => format!("one run applies at most {MAX_STAGES} stages"),
        })
    }
}
