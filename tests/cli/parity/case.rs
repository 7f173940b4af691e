//! A case as data, and the comparison of what it does on the two sides.

use std::collections::{BTreeMap, BTreeSet};

use acceptance::Needs;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use testbed::sandbox::Sandbox;

use super::facts::{Facts, Leeway, REFUSED, subject_of};
use super::side::{Maker, Side};
use super::tables::{self, RandomRun, Table};

pub type Named<T> = BTreeMap<String, T>;

/// A resource's arguments. `{ later: X }` anywhere in one is unknown at plan and X at apply.
pub type Arguments = Named<Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub leeway: Leeway,
    pub cases: Named<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub needs: Needs,
    /// By type: each argument goes from each of its values to each other one.
    each_change: Named<Table>,
    random_changes: Option<RandomRun>,
    steps: Vec<Step>,
}

/// A plan and an apply. With no `resources` and no `config`, the configuration stays as it was,
/// and nothing in it is unknown any more.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// The step is left out unless the one before it failed.
    pub only_after_failure: bool,
    /// By address.
    pub resources: Named<Arguments>,
    /// The ids of `import` blocks, by address.
    pub imports: Named<String>,
    /// More of the configuration, as text.
    pub config: String,
    /// State to start from, by address.
    pub state: Named<Stored>,
    /// CLI commands to run first. Whether each succeeds is a fact.
    pub commands: Vec<String>,
    /// Arguments of the plan.
    pub args: Vec<String>,
    /// New results are not random in this step, so they are compared too.
    pub exact: bool,
    /// The action that every one of `resources` has, unless `expect` or `differs` names it.
    pub all: Option<String>,
    /// Facts that hold on both sides.
    pub expect: Named<Value>,
    /// The resources that the two sides treat differently. docs/switching.md lists each.
    pub differs: Named<Difference>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stored {
    pub version: u32,
    pub attributes: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difference {
    theirs: String,
    ours: String,
}

impl File {
    pub fn read(text: &str) -> Result<Self> {
        let options = serde_saphyr::options! { strict_booleans: true };
        Ok(serde_saphyr::from_str_with_options(text, options)?)
    }
}

impl Case {
    /// Runs the steps, and then has each side open the state that the other wrote.
    pub fn run(self, sandbox: &Sandbox, provider: &str, leeway: &Leeway) -> Result<()> {
        let mut steps = tables::each_change(&self.each_change);
        steps.extend(self.random_changes.iter().flat_map(RandomRun::steps));
        steps.extend(self.steps);
        ensure!(!steps.is_empty(), "the case has no steps");

        let theirs = Side::new(sandbox, provider, Maker::HashiCorp)?;
        let ours = Side::new(sandbox, provider, Maker::Us)?;
        let mut diverged = BTreeSet::new();
        let mut is_settled = false;
        for (number, step) in (1..).zip(&steps) {
            if step.only_after_failure && is_settled {
                continue;
            }
            let context = || format!("step {number}");
            let their_facts = theirs.run(step, leeway).with_context(context)?;
            let our_facts = ours.run(step, leeway).with_context(context)?;
            diverged.extend(step.differs.keys().map(String::as_str));
            step.compare(&their_facts, &our_facts, &diverged).with_context(context)?;
            is_settled = !their_facts.has_failure() && !our_facts.has_failure();
        }
        let written = [(theirs.written_state()?, &ours), (ours.written_state()?, &theirs)];
        for ((state, opener), writer) in written.into_iter().zip(["HashiCorp's", "our"]) {
            let Some(state) = state else { continue };
            let opened = if is_settled {
                opener.check_opens(&state)
            } else {
                check_both_read_alike(sandbox, provider, &state)
            };
            opened.with_context(|| format!("opening {writer} state on the other side"))?;
        }
        Ok(())
    }
}

/// After a failure the configuration does not match the state, and a provider may have crashed.
fn check_both_read_alike(sandbox: &Sandbox, provider: &str, state: &Value) -> Result<()> {
    let theirs = Side::new(sandbox, provider, Maker::HashiCorp)?.read(state)?;
    let ours = Side::new(sandbox, provider, Maker::Us)?.read(state)?;
    ensure!(theirs == ours, "they read {theirs:#?}, and we read {ours:#?}");
    Ok(())
}

impl Step {
    fn compare(&self, theirs: &Facts, ours: &Facts, diverged: &BTreeSet<&str>) -> Result<()> {
        let mut wrong = Vec::new();
        let names = theirs.names().chain(ours.names()).chain(self.expected_names());
        for name in names.collect::<BTreeSet<_>>() {
            let found = [theirs.get(name), ours.get(name)];
            let is_right = match self.expected(name) {
                Some([their_value, our_value]) => found == [&their_value, &our_value],
                // A refusal stops the whole plan, so one that is not expected hides everything else.
                None if found[0] == REFUSED => false,
                None => found[0] == found[1] || diverged.contains(subject_of(name)),
            };
            if !is_right {
                let arguments = serde_json::to_string(&self.resources.get(subject_of(name)))?;
                wrong.push(format!(
                    "{name}: theirs {}, ours {}, with {arguments}",
                    found[0], found[1]
                ));
            }
        }
        ensure!(
            wrong.is_empty(),
            "{}\nTheir errors: {:#?}\nOur errors: {:#?}",
            wrong.join("\n"),
            theirs.errors,
            ours.errors
        );
        Ok(())
    }

    fn expected_names(&self) -> impl Iterator<Item = &str> {
        let names = self.resources.keys().chain(self.expect.keys()).chain(self.differs.keys());
        names.map(String::as_str)
    }

    /// What the case says that a fact is, for them and for us.
    fn expected(&self, name: &str) -> Option<[Value; 2]> {
        if let Some(Difference { theirs, ours }) = self.differs.get(name) {
            return Some([theirs.as_str().into(), ours.as_str().into()]);
        }
        let value = match (self.expect.get(name), &self.all) {
            (Some(value), _) => value.clone(),
            (None, Some(action)) if self.resources.contains_key(name) => action.as_str().into(),
            (None, _) => return None,
        };
        Some([value.clone(), value])
    }
}
