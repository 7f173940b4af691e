//! Random runs through all three steps, at plan and at apply.

use proptest::prelude::*;
use provider_runtime::{Attr, Type, Typed, Value};

use crate::last_known::answer::Question;
use crate::last_known::decision::Decision;
use crate::last_known::memory::{Memory, Run};
use crate::last_known::observe::Inputs;
use crate::last_known::records::{Snapshot, from_text, to_text};
use crate::last_known::{Marked, Secrets, explain};
use crate::testing::{agrees, any_value, partly_unknown, seeded};

/// One run of the module: the value as each phase sees it, and its other inputs.
#[derive(Clone, Debug)]
struct Given {
    values: (Value, Value),
    turns_secret: bool,
    initial: Option<Value>,
    is_waiting: bool,
    per_entry: bool,
    pass_unknown: bool,
    is_put_off: bool,
    tolerates: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Plan,
    Apply,
}

impl Given {
    fn inputs(&self, phase: Phase) -> Inputs {
        let is_plan = phase == Phase::Plan;
        let (at_plan, at_apply) = self.values.clone();
        let secrets = if self.turns_secret && !is_plan { Secrets::Whole } else { Secrets::None };
        Inputs {
            value: Marked { value: if is_plan { at_plan } else { at_apply }, secrets },
            initial: self.initial.clone().map(Marked::plain),
            is_waiting: self.is_waiting,
            per_entry: self.per_entry,
            pass_unknown: self.pass_unknown.into(),
            tolerate_depends_on: self.tolerates.into(),
            is_plan,
        }
    }

    fn pinned(&self, phase: Phase) -> Attr<Snapshot> {
        match (self.is_put_off, phase) {
            (true, Phase::Plan) => Attr::unknown(),
            (true, Phase::Apply) => Attr::Known(self.inputs(Phase::Apply).snapshot()),
            (false, _) => Attr::Known(self.inputs(Phase::Plan).snapshot()),
        }
    }

    fn plan(&self, remembered: Option<&Marked>, phase: Phase) -> Memory {
        let inputs = self.inputs(phase);
        let pinned = &self.pinned(phase);
        Run { value: &inputs.value.value, facts: &inputs.facts(), pinned, remembered }.plan()
    }

    fn is_settled(&self, remembered: Option<&Marked>, phase: Phase) -> bool {
        let inputs = self.inputs(phase);
        let pinned = &self.pinned(phase);
        Run { value: &inputs.value.value, facts: &inputs.facts(), pinned, remembered }.is_settled()
    }

    fn answer(&self, memory: &Memory, phase: Phase) -> (Decision, Option<Marked>) {
        let facts = &self.inputs(phase).facts();
        let question = Question { facts, pinned: &self.pinned(phase), memory: Some(memory) };
        let decision = question.decision().unwrap();
        (decision, question.stand_in(decision).cloned())
    }
}

prop_compose! {
    fn any_run()(
        values in any_value().prop_flat_map(partly_unknown),
        initial in proptest::option::of(any_value()),
        [turns_secret, is_waiting, per_entry, pass_unknown, is_put_off, tolerates]
            in prop::array::uniform6(prop::bool::weighted(0.3)),
    ) -> Given {
        Given { values, turns_secret, initial, is_waiting, per_entry, pass_unknown, is_put_off, tolerates }
    }
}

fn as_value(flag: &Attr<bool>) -> Value {
    flag.clone().into_value(&Type::Bool)
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn apply_has_nothing_to_learn_exactly_if_its_plan_had_nothing(given in any_run()) {
        let same_value = Marked::plain(given.values.1.clone());
        let remembered = Some(&same_value);
        if explain::refusal(given.plan(remembered, Phase::Plan).decision).is_none() {
            let at_plan = given.is_settled(remembered, Phase::Plan);
            prop_assert_eq!(at_plan, given.is_settled(remembered, Phase::Apply));
        }
    }

    #[test]
    fn apply_repeats_the_plan_and_learns_what_it_sees(runs in prop::collection::vec(any_run(), 1..5)) {
        let mut remembered: Option<Marked> = None;
        for given in runs {
            let snapshot = given.inputs(Phase::Plan).snapshot();
            prop_assert_eq!(from_text(&to_text(snapshot.clone()).unwrap()), Ok(snapshot));
            let planned = given.plan(remembered.as_ref(), Phase::Plan);
            let answer = given.answer(&planned, Phase::Plan);
            prop_assert_eq!(&answer, &(planned.decision, planned.stand_in.clone()));
            if explain::refusal(planned.decision).is_some() {
                continue;
            }

            let applied = given.plan(remembered.as_ref(), Phase::Apply);
            prop_assert_eq!(&answer, &(applied.decision, applied.stand_in.clone()));
            prop_assert_eq!(&answer, &given.answer(&applied, Phase::Apply));
            prop_assert!(agrees(&as_value(&planned.is_behind), &as_value(&applied.is_behind)));

            if !given.is_waiting {
                remembered = Some(given.inputs(Phase::Apply).value);
            }
            prop_assert_eq!(applied.remembered.known(), remembered.as_ref());
        }
    }
}
