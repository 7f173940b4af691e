use super::world::{cause, dependencies, plan, problem, set};
use crate::explain::Cause;
use crate::explain::ProblemKind::{ForEach, Replacement};
use crate::explain::Reason::{Created, NeverKnown, ReadAtApply, Replaced, Updated};
use crate::staging::{Prospect, propose};

const BY_HAND: bool = true;
const BY_US: bool = false;

#[test]
fn the_next_stage() {
    let gate = |name, reason| problem(ForEach, "gate", [cause(name, reason, [])]);
    let clock = || cause("timestamp()", NeverKnown, []);
    let needless =
        |name, behind| problem(Replacement, name, [cause("read", ReadAtApply, [behind])]);

    #[rustfmt::skip]
    let cases = [
        // The plan,        references,      problems,                                             targets
        ("+a +other",       "",              vec![gate("a", Created)],                             "a", BY_HAND),
        ("+a[0] +a[1]",     "",              vec![gate("a[0]", Created)],                          "a[0]", BY_HAND),
        ("+a[0] +a[1] -a[2] +b", "",         vec![gate("a[0]", Created), gate("b", Created)],      "a[0] a[1] b", BY_HAND),
        ("+a >new",         "",              vec![gate("a", Created)],                             "a new old", BY_HAND),
        // What uses a destroyed object goes with it, and so does what uses that.
        ("!a ~b !c ~d =e",  "b>a c>a d>c e>a", vec![gate("a", Replaced)],                          "a b c d", BY_HAND),
        ("+a !up -b",       "a>up b>up",     vec![gate("a", Created)],                             "a b", BY_HAND),
        ("~a ~b",           "b>a",           vec![gate("a", Updated)],                             "a", BY_HAND),
        ("!a ?gate[0]",     "gate>a",        vec![gate("a", Replaced)],                            "a", BY_US),
        // A trigger is carried out in the stage, unless that would destroy what is in use.
        ("~a ^b",           "b>a",           vec![gate("a", Updated)],                             "a b", BY_HAND),
        ("~a ^b ~c",        "b>c",           vec![gate("a", Updated)],                             "a", BY_HAND),
        ("~a ^b ?c",        "b>a c>b",       vec![gate("a", Updated)],                             "a", BY_US),
        // A needless replacement is no target, and neither is what follows from it.
        ("~a !b",           "b>a",           vec![needless("b", cause("a", Updated, []))],         "a", BY_HAND),
        ("~a !b",           "b>a",           vec![needless("b", cause("a", Updated, [])), gate("b", Replaced)], "a", BY_HAND),
        ("!a !b ~c",        "b>a c>b",       vec![needless("b", cause("a", Replaced, []))],        "a", BY_US),
        // What is replaced in every plan is meant to be.
        ("!a",              "",              vec![problem(Replacement, "a", [clock()])],           "", BY_HAND),
        ("!a !b",           "b>a",           vec![problem(Replacement, "b", [cause("a", Replaced, [clock()])])], "", BY_HAND),
        ("!a",              "",              vec![problem(ForEach, "gate", [cause("a", Replaced, [clock()])])], "a", BY_US),
    ];
    for (row, (changes, references, problems, targets, works_by_hand)) in (1..).zip(cases) {
        let proposal = propose(&problems, Some(&plan(changes)), &dependencies(references));
        assert_eq!(
            (proposal.targets, proposal.works_by_hand),
            (set(targets), works_by_hand),
            "row {row}"
        );
    }
}

#[test]
fn what_a_problem_waits_for() {
    let new = |name| cause(name, Created, []);
    let uuid = || cause("uuid()", NeverKnown, []);
    let perhaps = |cause| Cause { is_exact: false, ..cause };
    let after = |causes| Prospect::After(set(causes));
    let never = || Prospect::Never("uuid()".into());
    let cases = [
        (vec![], Prospect::Untraced),
        (vec![new("a"), perhaps(new("b"))], after("a b")),
        (vec![cause("near", Created, [new("far")])], after("near")),
        (vec![cause("one", ReadAtApply, [cause("two", ReadAtApply, [new("a")])])], after("a")),
        (vec![cause("read", ReadAtApply, [])], Prospect::Untraced),
        (vec![cause("read", ReadAtApply, [uuid(), new("a")])], never()),
        (vec![new("a"), uuid()], never()),
        (vec![new("a"), perhaps(uuid())], after("a")),
        (vec![perhaps(uuid())], never()),
        (vec![cause("a", Updated, [uuid()])], after("a")),
        (vec![new("a"), cause("needless", Replaced, [])], after("a")),
        (vec![cause("a", Created, [cause("needless", Replaced, [])])], after("")),
    ];
    for (row, (causes, expected)) in (1..).zip(cases) {
        assert_eq!(Prospect::of(&causes, &set("needless")), expected, "row {row}");
    }
}
