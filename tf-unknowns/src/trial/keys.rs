//! Getting a trial past the blocks whose `count` or `for_each` is unknown.

use std::collections::BTreeSet;

use anyhow::Result;

use super::draft::{Trial, UNKNOWN};
use super::references::references_to;
use crate::address::{Address, InstanceKey};
use crate::explain::{Cause, ProblemKind, explain};
use crate::plan::Plan;
use crate::terraform::{Options, Planned};

/// The most layers of unknown keys that a trial goes through. Each takes a plan of its own.
const MAX_LAYERS: usize = 32;

/// A block, in one instance of its module, whose instances a plan could not tell.
pub struct Blocked {
    pub address: Address,
    pub causes: Vec<Cause>,
}

impl Trial<'_> {
    /// Gives a block these instances, with an unknown `each.value`. A `count` becomes their number.
    pub fn repeat(&mut self, address: &Address, keys: &[InstanceKey]) {
        let Some(block) = self.block(address) else { return };
        let enabled = block.value("lifecycle").and_then(|lifecycle| lifecycle.field("enabled"));
        let (gate, value) = match (block.value("for_each"), block.value("count"), enabled) {
            (Some(gate), _, _) => (gate, keys_with_unknown_values(keys)),
            (None, Some(gate), _) => (gate, keys.len().to_string()),
            (None, None, Some(gate)) => (gate, "true".to_owned()),
            (None, None, None) => return,
        };
        self.substitute(gate.span, &[address.module()], &value);
    }

    /// Gives a block the instances that the state has. If there are none, whatever reads it gets an
    /// unknown, since it may name an instance. False if the source has no such block.
    pub fn keep_stored_keys(&mut self, address: &Address, state: &Plan) -> bool {
        let (Some(block), Some(tree)) = (self.block(address), self.module(&address.module()))
        else {
            return false;
        };
        let keys = stored_keys(state, address);
        self.repeat(address, &keys);
        if keys.is_empty() {
            for span in references_to(&block.name(), &tree.module, &self.configuration.files) {
                self.substitute(span, &[address.module()], UNKNOWN);
            }
        }
        true
    }

    /// Plans with the stored keys for each block that is in the way, starting with those at which
    /// `real`, the plan without this trial's edits, has failed.
    pub fn plan_with_stored_keys(
        mut self,
        real: &Planned,
        state: &Plan,
        options: &Options,
    ) -> Result<Planned> {
        let mut kept = BTreeSet::new();
        let keep = |trial: &mut Self, blocked: &Blocked, _: Option<&Plan>| {
            kept.insert(blocked.address.clone()) && trial.keep_stored_keys(&blocked.address, state)
        };
        match self.through_unknown_keys(real, options, keep)? {
            Some(planned) => Ok(planned),
            None => self.plan(options),
        }
    }

    /// Goes on from a plan that failed, layer by layer, and returns the last plan of the trial.
    ///
    /// `mend` edits the trial for one block, as with [`Self::repeat`], and says whether it did. The
    /// result is `None` if it mended nothing, and has errors if the trial could get no further.
    pub fn through_unknown_keys(
        &mut self,
        failed: &Planned,
        options: &Options,
        mut mend: impl FnMut(&mut Self, &Blocked, Option<&Plan>) -> bool,
    ) -> Result<Option<Planned>> {
        let mut latest = None;
        for _ in 0..MAX_LAYERS {
            let planned = latest.as_ref().unwrap_or(failed);
            let mut is_mended = false;
            for blocked in self.blocked_in(planned)? {
                is_mended |= mend(self, &blocked, planned.plan.as_ref());
            }
            if !is_mended {
                break;
            }
            latest = Some(self.plan(options)?);
        }
        Ok(latest)
    }

    fn blocked_in(&self, planned: &Planned) -> Result<Vec<Blocked>> {
        if !planned.failed {
            return Ok(Vec::new());
        }
        let problems = explain(self.cli, self.configuration, planned, None)?.report.problems;
        let kinds = [ProblemKind::Count, ProblemKind::ForEach, ProblemKind::Enabled];
        let gates = problems.into_iter().filter(|problem| kinds.contains(&problem.kind));
        let blocked = gates.filter_map(|it| {
            Some(Blocked { address: it.address.object()?.clone(), causes: it.causes })
        });
        Ok(blocked.collect())
    }
}

/// The keys of a block's instances in the state. Those of a `count` run from 0 without a gap.
pub fn stored_keys(plan: &Plan, block: &Address) -> Vec<InstanceKey> {
    let depth = block.steps().len() - 1;
    let inside = plan.stored.iter().filter(|it| block.contains(&it.address));
    let keys: BTreeSet<_> = inside.filter_map(|it| it.address.steps()[depth].key.clone()).collect();
    match keys.last() {
        Some(&InstanceKey::Index(last)) => (0..=last).map(InstanceKey::Index).collect(),
        Some(InstanceKey::Name(_)) | None => keys.into_iter().collect(),
    }
}

/// An expression for a `for_each`: a map with these keys, whose values are unknown.
pub fn keys_with_unknown_values(keys: &[InstanceKey]) -> String {
    let entry = |key: &InstanceKey| format!("{} = {UNKNOWN}", InstanceKey::Name(key.text()));
    format!("{{ {} }}", keys.iter().map(entry).collect::<Vec<_>>().join(", "))
}
