use super::world::{address, set};
use crate::explain::ProblemKind::{Count, ForEach, ImportId, Provider, Replacement};
use crate::staging::Prospect::{self, Untraced};
use crate::staging::decide::Decision::{self, Apply, Stage};
use crate::staging::decide::Ending::{Blocked, Failed, LacksVariable, Passed};
use crate::staging::decide::decide;
use crate::staging::{Stop, Wait};

#[test]
fn what_comes_after_a_plan() {
    let after = |causes| Prospect::After(set(causes));
    let never = || Prospect::Never("uuid()".into());
    let stop = Decision::Stop;
    let never_known = Stop::NeverKnown { address: address("it"), function: "uuid()".into() };
    let destroy = Some("destroy");

    #[rustfmt::skip]
    let cases = [
        (None,    Passed,  vec![],                                                  Apply),
        (None,    Blocked, vec![(Count, after("x")), (ImportId, after("x y"))],     Stage),
        (None,    Blocked, vec![(Provider, after("x"))],                            Stage),
        (None,    Passed,  vec![(Replacement, after("x"))],                         Stage),
        (None,    Blocked, vec![(ForEach, after("")), (Replacement, after("x"))],   Stage),
        (None,    Blocked, vec![(Count, Untraced), (Count, after("x"))],            Stage),
        (None,    Blocked, vec![(Count, Untraced)],                                 stop(Stop::Untraced(address("it")))),
        (None,    Blocked, vec![(Count, after(""))],                                stop(Stop::PlanFails)),
        (None,    Failed,  vec![(Count, after("x"))],                               stop(Stop::PlanFails)),
        (None,    LacksVariable, vec![],                                            stop(Stop::LacksVariable)),
        (None,    Blocked, vec![(Count, after("x")), (ForEach, never())],           stop(never_known)),
        (None,    Passed,  vec![(Replacement, never()), (Replacement, Untraced)],   Apply),
        (None,    Blocked, vec![(Count, after("x")), (Replacement, never())],       Stage),
        (destroy, Blocked, vec![(Count, after("x"))],                               stop(Stop::SpecialMode("destroy"))),
        (destroy, Passed,  vec![(Replacement, after("x"))],                         Apply),
    ];
    for (row, (mode, ending, waits, expected)) in (1..).zip(cases) {
        let wait = |(kind, prospect)| Wait { kind, address: address("it"), prospect };
        let waits: Vec<_> = waits.into_iter().map(wait).collect();
        assert_eq!(decide(ending, &waits, mode), expected, "row {row}");
    }
}
