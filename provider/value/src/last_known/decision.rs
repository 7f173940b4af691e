//! What a run builds on. The table in the test at the end has every case.
//!
//! Apply must reach the decision of its plan, although it sees every value known. So the decision
//! rests on what the plan pinned, and on what the memory held before the run.

use provider_runtime::Attr;

use super::records::{Facts, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    UseValue,
    UseMemory,
    UseInitial,
    RefuseNoStandIn,
    RefusePutOff,
}

/// What the plan saw of the value. It is *usable* if it is fully known and nothing is waited for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Usable,
    Unusable,
    /// The value is not usable, and a `depends_on` has put the pin off until apply, which therefore
    /// cannot learn what the plan saw.
    PutOff,
    /// The pin is put off under `tolerate_depends_on`. `is_usable` is about this moment, so it may
    /// turn true at apply.
    Tolerated {
        is_usable: bool,
    },
}

/// The best thing at hand to take the place of a value that is not usable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reserve {
    Memory,
    Initial,
    /// The unknown value is handed on as it is, which `pass_unknown` allows.
    TheUnknownItself,
    Nothing,
}

impl Decision {
    const ALL: [Self; 5] = [
        Self::UseValue,
        Self::UseMemory,
        Self::UseInitial,
        Self::RefuseNoStandIn,
        Self::RefusePutOff,
    ];

    pub fn of(sight: Sight, reserve: Reserve) -> Self {
        match (sight, reserve) {
            (Sight::Usable, _) | (_, Reserve::TheUnknownItself) => Self::UseValue,
            (Sight::PutOff, _) => Self::RefusePutOff,
            (Sight::Unusable | Sight::Tolerated { .. }, Reserve::Memory) => Self::UseMemory,
            (Sight::Unusable | Sight::Tolerated { .. }, Reserve::Initial) => Self::UseInitial,
            // Apply can tell that its plan had a usable value, since any other plan is refused.
            (Sight::Tolerated { is_usable: true }, Reserve::Nothing) => Self::UseValue,
            (Sight::Unusable | Sight::Tolerated { is_usable: false }, Reserve::Nothing) => {
                Self::RefuseNoStandIn
            }
        }
    }

    /// The word under which the memory's `decision` attribute stores it.
    pub fn word(self) -> &'static str {
        match self {
            Self::UseValue => "use_value",
            Self::UseMemory => "use_memory",
            Self::UseInitial => "use_initial",
            Self::RefuseNoStandIn => "refuse_no_stand_in",
            Self::RefusePutOff => "refuse_put_off",
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|decision| decision.word() == word)
    }
}

impl Sight {
    pub fn of(facts: &Facts, pinned: &Attr<Snapshot>) -> Self {
        let is_usable_now = facts.is_usable == Attr::Known(true);
        match Snapshot::seen_at_plan(pinned) {
            Some(snapshot) if snapshot.is_usable => Self::Usable,
            Some(_) => Self::Unusable,
            None if facts.tolerate_depends_on == Attr::Known(true) => {
                Self::Tolerated { is_usable: is_usable_now }
            }
            None if is_usable_now => Self::Usable,
            None => Self::PutOff,
        }
    }
}

impl Reserve {
    pub fn while_nothing_is_remembered(facts: &Facts) -> Self {
        if facts.has_initial {
            Self::Initial
        } else if facts.may_pass_unknown == Attr::Known(true) {
            Self::TheUnknownItself
        } else {
            Self::Nothing
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Decision::*;
    use super::Reserve::*;
    use super::Sight::*;
    use super::*;

    #[test]
    fn every_case() {
        #[rustfmt::skip]
        let (reserves, table) = (
                                              [Memory,       Initial,      TheUnknownItself, Nothing],
            [
                (Usable,                      [UseValue,     UseValue,     UseValue,         UseValue]),
                (Unusable,                    [UseMemory,    UseInitial,   UseValue,         RefuseNoStandIn]),
                (PutOff,                      [RefusePutOff, RefusePutOff, UseValue,         RefusePutOff]),
                (Tolerated{is_usable: false}, [UseMemory,    UseInitial,   UseValue,         RefuseNoStandIn]),
                (Tolerated{is_usable: true},  [UseMemory,    UseInitial,   UseValue,         UseValue]),
            ],
        );
        for (sight, decisions) in table {
            assert_eq!(
                reserves.map(|reserve| Decision::of(sight, reserve)),
                decisions,
                "{sight:?}"
            );
        }
    }
}
