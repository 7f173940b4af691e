//! Step 2: plans the memory. It runs at plan and again at apply, where it also learns the value.

use provider_runtime::{Attr, Diagnostic, Value};

use super::records::{AtApply, Basis, Facts, Snapshot, Source};
use super::{Marked, explain, per_entry};

pub struct Run<'a> {
    pub value: &'a Value,
    pub facts: &'a Facts,
    pub pinned: &'a Attr<Snapshot>,
    /// What earlier applies learned.
    pub remembered: Option<&'a Marked>,
}

#[derive(Debug)]
pub struct Planned {
    pub source: Source,
    /// `None` where the module hands on `value` or `initial` itself.
    pub stand_in: Option<Marked>,
    pub remembered: Attr<Marked>,
    /// Whether what this apply builds lags behind the value.
    pub pending: Attr<bool>,
    pub warning: Option<Diagnostic>,
}

impl Run<'_> {
    /// Whether a plan has nothing to learn. Never true at apply, which has to repeat its plan.
    pub fn is_settled(&self) -> bool {
        let Some(remembered) = self.remembered else { return false };
        self.facts.at_apply.is_unknown()
            && self.basis() == Basis::Value
            && remembered.value == *self.value
            && self.pinned.known().is_none_or(|snapshot| snapshot.secrets == remembered.secrets)
    }

    pub fn plan(&self) -> Planned {
        let mut planned = Planned {
            source: self.source(),
            stand_in: self.stand_in(),
            remembered: Attr::unknown(),
            pending: Attr::unknown(),
            warning: None,
        };
        if let Some(at_apply) = self.facts.at_apply.known() {
            self.learn(at_apply, &mut planned);
        } else if planned.source == Source::Value {
            planned.pending = Attr::Known(false);
        } else if self.basis() == Basis::StandInWithoutPin {
            // The module's own warning is a data source, which the depends_on puts off too.
            planned.warning = explain::stand_in_warning(planned.source, explain::PUT_OFF);
        }
        planned
    }

    fn basis(&self) -> Basis<'_> {
        Basis::of(self.facts, self.pinned)
    }

    fn source(&self) -> Source {
        match self.basis() {
            Basis::Value => Source::Value,
            Basis::Refusal => Source::PutOff,
            Basis::StandIn(_) | Basis::StandInWithoutPin => match self.remembered {
                Some(_) => Source::Memory,
                None if self.facts.has_initial => Source::Initial,
                None => Source::Nothing,
            },
        }
    }

    fn stand_in(&self) -> Option<Marked> {
        let known_entries = match self.basis() {
            Basis::Value | Basis::Refusal => return None,
            Basis::StandIn(snapshot) => snapshot.known_entries.known(),
            Basis::StandInWithoutPin => None,
        };
        match (known_entries, self.remembered) {
            (Some(entries), Some(remembered)) => {
                Some(per_entry::merge(entries, remembered).unwrap_or_else(|| remembered.clone()))
            }
            (Some(entries), None) => entries.over_initial.known().cloned(),
            (None, remembered) => remembered.cloned(),
        }
    }

    fn learn(&self, at_apply: &AtApply, planned: &mut Planned) {
        let seen = Marked { value: self.value.clone(), secrets: at_apply.secrets.clone() };
        let has_caught_up = match &planned.stand_in {
            Some(stand_in) => *stand_in == seen,
            None => planned.source == Source::Value || at_apply.equals_initial,
        };
        let is_usable = self.facts.is_usable == Attr::Known(true);
        let remembered = if is_usable { Some(seen) } else { self.remembered.cloned() };

        // A value that is waited for has yet to be learned, even if it equals `initial`.
        let is_pending = !has_caught_up || remembered.is_none();
        planned.remembered = remembered.into();
        planned.pending = Attr::Known(is_pending);
        planned.warning = is_pending.then(explain::another_apply_warning);
    }
}
