//! The plan of the whole as it would be if its keys were known.
//!
//! The causes' unknown attributes get stand-ins, and the CLI works out every `count` and `for_each`
//! from them. No data source or provider is ever given a made-up value.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde_json::{Map, Value};

use super::stand_ins::{Premise, StandIns};
use crate::address::syntax::quoted;
use crate::address::{Address, Addresses, InstanceKey};
use crate::explain::Reason;
use crate::plan::{Action, Change, Plan};
use crate::source::BlockKind;
use crate::staging::dependencies::Dependencies;
use crate::terraform::{Options, Planned};
use crate::trial::{Blocked, Trial, references_in, references_to};

pub struct Rehearsal {
    /// One plan, or one for each assumption if a stand-in needed any.
    pub runs: Vec<Planned>,
    /// The blocks whose keys were unknown.
    pub blocked: Addresses,
    /// The blocked ones whose keys no stand-in could give. They have kept the keys of the state.
    pub unsolved: Addresses,
    /// Whether a new object's attribute was made up, which may really equal an old key.
    pub has_guessed: bool,
}

/// One pass through the layers of unknown keys, under one premise.
struct Run<'a> {
    stand_ins: StandIns,
    /// Each attribute that has a stand-in.
    done: BTreeSet<(Address, String)>,
    /// The blocks that have been in the way so far.
    blocked: Addresses,
    unsolved: Addresses,
    state: &'a Plan,
    dependencies: &'a Dependencies<'a>,
}

impl Rehearsal {
    pub fn of(
        trial: &Trial,
        options: &Options,
        whole: &Planned,
        state: &Plan,
        dependencies: &Dependencies,
    ) -> Result<Self> {
        let (runs, blocked, unsolved) = Default::default();
        let mut rehearsal = Self { runs, blocked, unsolved, has_guessed: false };
        for assumption in [Premise::Stays, Premise::Changes] {
            let (done, blocked, unsolved) = Default::default();
            let stand_ins = StandIns::new(assumption);
            let mut run = Run { stand_ins, done, blocked, unsolved, state, dependencies };
            let mend = |trial: &mut Trial, blocked: &Blocked, plan: Option<&Plan>| {
                run.mend(trial, blocked, plan)
            };
            let planned = trial.clone().through_unknown_keys(whole, options, mend)?;
            rehearsal
                .runs
                .push(planned.unwrap_or_else(|| Planned { failed: true, ..Planned::default() }));
            rehearsal.blocked.extend(run.blocked);
            rehearsal.unsolved.extend(run.unsolved);
            rehearsal.has_guessed |= run.stand_ins.has_guessed;
            if !run.stand_ins.has_assumed {
                break;
            }
        }
        Ok(rehearsal)
    }
}

impl Run<'_> {
    fn mend(&mut self, trial: &mut Trial, blocked: &Blocked, plan: Option<&Plan>) -> bool {
        let plan = plan.unwrap_or(self.state);
        self.stand_ins.learn_ids(plan);
        let is_first_time = self.blocked.insert(blocked.address.clone());
        // What a read will give cannot be made up from anything.
        let has_only_resources = blocked.causes.iter().all(|it| it.reason != Reason::ReadAtApply);
        // Another block of this layer may have asked for the same stand-ins.
        if has_only_resources && (self.stand_in_for(blocked, plan, trial) || is_first_time) {
            return true;
        }
        self.unsolved.insert(blocked.address.clone())
            && trial.keep_stored_keys(&blocked.address, self.state)
    }

    /// Gives stand-ins to the causes of a blocked block. Returns false if all have one already.
    fn stand_in_for(&mut self, blocked: &Blocked, plan: &Plan, trial: &mut Trial) -> bool {
        let mut tables = BTreeMap::<Address, Map<String, Value>>::new();
        for cause in &blocked.causes {
            let (Some(address), Some(path)) = (cause.address.object(), &cause.attribute) else {
                continue;
            };
            let attribute = path.split(['.', '[']).next().unwrap_or(path);
            // With no plan of the whole, a cause is a block.
            let of_block =
                || plan.changes.iter().filter(|it| address.contains(&it.address)).collect();
            let changes: Vec<&Change> = plan.change(address).map_or_else(of_block, |it| vec![it]);
            for change in changes.into_iter().filter(|it| it.action() != Action::Destroy) {
                if self.done.insert((change.address.clone(), attribute.to_owned())) {
                    let table = tables.entry(change.address.without_key()).or_default();
                    let key = change.address.key().map(InstanceKey::text).unwrap_or_default();
                    table.entry(key).or_insert(Value::Null)[attribute] =
                        self.stand_ins.for_attribute(change, attribute);
                }
            }
        }
        for (block, table) in &tables {
            overlay(block, table, trial);
            self.shield_from(block, trial);
        }
        !tables.is_empty()
    }

    /// Leaves unknown the arguments of all that would send a stand-in to a service.
    fn shield_from(&self, cause: &Address, trial: &mut Trial) {
        let senders = [BlockKind::Data, BlockKind::Ephemeral, BlockKind::Provider];
        for (module, tree) in trial.modules() {
            for block in tree.module.blocks.iter().filter(|block| senders.contains(&block.kind)) {
                let address = module.join(&block.name(), None);
                if self.dependencies.upstream([&address]).contains(&cause.block()) {
                    let references = block.settings().flat_map(|it| references_in(&it.value));
                    references.for_each(|reference| trial.cut(reference));
                }
            }
        }
    }
}

/// Makes every reference to a block, in one instance of its module, see the attributes of a table
/// in place of the real ones. The table goes by instance key.
fn overlay(address: &Address, table: &Map<String, Value>, trial: &mut Trial) {
    let (Some(block), Some(tree)) = (trial.block(address), trial.module(&address.module())) else {
        return;
    };
    let json = quoted(&Value::from(table.clone()).to_string());
    let is_here = trial.is_in(block.header, &address.module());
    let table =
        trial.local(block.header, &format!("[{{}}, jsondecode({json})][{is_here} ? 1 : 0]"));
    let merged = format!("merge(it, try({table}[key], {{}}))");
    let (before, after) = match block.repetition().map(|argument| &*argument.name) {
        Some("count") => ("([for key, it in ", format!(" : {merged}])")),
        Some(_) => ("({ for key, it in ", format!(" : key => {merged} }})")),
        None => ("merge(", format!(", try({table}[\"\"], {{}}))")),
    };
    for span in references_to(&block.name(), &tree.module, &trial.configuration.files) {
        trial.wrap(span, before, &after);
    }
}
