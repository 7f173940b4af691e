//! Step 1: looks at the module's inputs as they are at this moment.

use provider_runtime::{Attr, Value};

use super::records::{AtApply, Facts, Snapshot};
use super::{Marked, explain, per_entry};

pub struct Inputs {
    pub value: Marked,
    pub initial: Option<Marked>,
    /// Whether something in `wait_for` is true, or may yet be.
    pub is_waiting: bool,
    pub per_entry: bool,
    pub pass_unknown: Attr<bool>,
    pub tolerate_depends_on: Attr<bool>,
    pub is_plan: bool,
}

impl Inputs {
    pub fn snapshot(&self) -> Snapshot {
        let is_known = self.value.value.is_fully_known();
        let mut known_entries = None;
        if self.per_entry && !is_known && !self.is_waiting {
            known_entries = per_entry::known_entries(&self.value, self.initial.as_ref());
        }
        let reason = if self.is_waiting {
            explain::WAITING.to_owned()
        } else if is_known {
            String::new()
        } else {
            explain::unknown_value(&self.value)
        };
        Snapshot {
            is_from_plan: self.is_plan,
            is_usable: self.is_usable(),
            reason,
            secrets: self.value.secrets.clone(),
            known_entries: known_entries.into(),
        }
    }

    pub fn facts(&self) -> Facts {
        let mut facts = Facts {
            has_initial: self.initial.is_some(),
            may_pass_unknown: self.may_pass_unknown(),
            tolerate_depends_on: self.tolerate_depends_on.clone(),
            is_usable: Attr::Known(self.is_usable()),
            at_apply: Attr::unknown(),
        };
        if !self.is_plan {
            let initial: Option<&Value> = self.initial.as_ref().map(|initial| &initial.value);
            facts.at_apply = Attr::Known(AtApply {
                secrets: self.value.secrets.clone(),
                equals_initial: initial == Some(&self.value.value),
            });
        } else if !self.is_usable() {
            facts.is_usable = Attr::unknown();
        }
        facts
    }

    /// Whether an unknown may be handed on. A value that is waited for never may, since it can be
    /// known and still wrong.
    fn may_pass_unknown(&self) -> Attr<bool> {
        match self.pass_unknown {
            Attr::Known(true) if self.is_waiting && self.is_plan => Attr::unknown(),
            Attr::Known(true) => Attr::Known(!self.is_waiting),
            Attr::Known(false) | Attr::Null => Attr::Known(false),
            Attr::Unknown(_) => Attr::unknown(),
        }
    }

    fn is_usable(&self) -> bool {
        !self.is_waiting && self.value.value.is_fully_known()
    }
}
