use super::set;
use crate::explain::ProblemKind::{Count, ForEach, ImportId, Provider, Replacement};
use crate::staging::Stop;
use crate::staging::decide::Decision::{self, Apply};
use crate::staging::decide::Ending::{Blocked, Failed, LacksVariable, Passed};
use crate::staging::decide::{Situation, decide};
use crate::staging::obstacle::Obstacle;
use crate::staging::obstacle::Prospect::{self, Untraced};

#[test]
fn what_comes_after_a_plan() {
    let after = |causes| Prospect::After(set(causes));
    let never = || Prospect::Never("uuid()".into());
    let first = |causes| Decision::First(set(causes));
    let stop = Decision::Stop;
    let never_known =
        || stop(Stop::NeverKnown { address: "a.it".into(), function: "uuid()".into() });
    let always_replaced =
        || stop(Stop::AlwaysReplaced { address: "a.it".into(), function: "uuid()".into() });

    #[rustfmt::skip]
    let cases = [
        ("",                Passed,  vec![],                                                  Apply),
        ("",                Blocked, vec![(Count, after("x")), (ImportId, after("x y"))],     first("x y")),
        ("",                Blocked, vec![(Provider, after("x"))],                            first("x")),
        ("",                Passed,  vec![(Replacement, after("x"))],                         first("x")),
        ("",                Blocked, vec![(ForEach, after("")), (Replacement, after("x"))],   first("x")),
        ("",                Blocked, vec![(Count, Untraced), (Count, after("x"))],            first("x")),
        ("",                Blocked, vec![(Count, Untraced)],                                 stop(Stop::Untraced("a.it".into()))),
        ("",                Passed,  vec![(Replacement, Untraced)],                           stop(Stop::UntracedReplacement("a.it".into()))),
        ("--allow-destroy", Passed,  vec![(Replacement, Untraced)],                           Apply),
        ("",                Blocked, vec![(Count, after(""))],                                stop(Stop::PlanFails)),
        ("",                Failed,  vec![(Count, after("x"))],                               stop(Stop::PlanFails)),
        ("",                LacksVariable, vec![],                                            stop(Stop::LacksVariable)),
        ("",                Blocked, vec![(Count, after("x")), (ForEach, never())],           never_known()),
        ("--allow-destroy", Blocked, vec![(ForEach, never())],                                never_known()),
        ("",                Passed,  vec![(Replacement, never())],                            always_replaced()),
        ("",                Blocked, vec![(Count, after("x")), (Replacement, never())],       always_replaced()),
        ("--allow-destroy", Passed,  vec![(Replacement, never())],                            Apply),
        ("--allow-destroy", Passed,  vec![(Replacement, never()), (Replacement, after("x"))], first("x")),
        ("-destroy",        Blocked, vec![(Count, after("x"))],                               stop(Stop::SpecialMode("destroy"))),
        ("-destroy",        Passed,  vec![(Replacement, after("x"))],                         Apply),
    ];
    for (row, (option, ending, obstacles, expected)) in (1..).zip(cases) {
        let obstacle = |(kind, prospect)| Obstacle { kind, address: "a.it".into(), prospect };
        let situation = Situation {
            ending,
            obstacles: obstacles.into_iter().map(obstacle).collect(),
            special_mode: (option == "-destroy").then_some("destroy"),
            allows_destroy: option == "--allow-destroy",
        };
        assert_eq!(decide(&situation), expected, "row {row}");
    }
}
