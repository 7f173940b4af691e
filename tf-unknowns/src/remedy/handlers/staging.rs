//! Edits nothing, and applies the causes first.
//!
//! ```text
//! terraform apply
//! ```
//! becomes
//! ```text
//! terraform apply -target=aws_vpc.main
//! terraform apply
//! ```

use crate::explain::{Problem, ProblemKind};
use crate::remedy::advice::{Remedy, targeted_apply};
use crate::remedy::kind::RemedyKind;
use crate::source::Place;
use crate::staging::{self, Prospect};
use crate::terraform::Cli;

const IN_STAGES: &str = "tf-unknowns apply";

/// The remedy of applying in stages, if a stage helps this problem. `stage` is the one for all the
/// plan's problems, so its targets are those that `apply` starts with.
pub fn propose(
    cli: &Cli,
    problem: &Problem,
    prospect: &Prospect,
    stage: &staging::StageProposal,
    place: &Place,
) -> Option<Remedy> {
    let Prospect::After(_) = prospect else { return None };
    let remedy = |summary| Remedy {
        command: Some(IN_STAGES.to_owned()),
        ..Remedy::without_edits(RemedyKind::Staging, summary, place.clone())
    };
    let can_be_spared = problem.address.object().is_some_and(|it| stage.needless.contains(it));
    if problem.kind == ProblemKind::Replacement && !can_be_spared {
        return Some(remedy(
            "if it is meant to be replaced in every apply, edit nothing: an apply in stages \
             replaces it once",
        ));
    }
    if stage.targets.is_empty() {
        return None;
    }
    let remedy = match stage.works_by_hand {
        true => Remedy {
            command: Some(targeted_apply(cli, &stage.targets)),
            ..remedy(
                "apply the cause first: `tf-unknowns apply` does that and then the rest, or by hand",
            )
        },
        false => remedy("apply the cause first, which `-target` alone cannot safely do here"),
    };
    Some(Remedy {
        asserts: Some("this part can be applied before you have seen the plan of the rest".into()),
        targets: stage.targets.iter().cloned().collect(),
        ..remedy
    })
}
