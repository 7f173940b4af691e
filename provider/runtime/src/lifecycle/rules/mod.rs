//! Plan rules, carried out.
//!
//! The CLI plans each change twice and wants whatever was known the first time to come out the
//! same. So a rule answers only from values that are fully known, and says "unknown" otherwise.
#![warn(clippy::wildcard_enum_match_arm)]

mod change;
mod first;
mod freeze;
mod messages;

use change::{Answer, NotYetKnown, any_changed, known, remembered};
pub use first::refuse_guess;
pub use freeze::{leaves_check_to_apply, refuse_changes, unchecked_replacement};
pub use messages::{refusals, warnings};
use sha2::{Digest, Sha256};

use crate::schema::{Attribute, Body, Fill, Known, Renew, Rule};
use crate::value::{Object, Value};

/// Fills each attribute that has a rule and is not set in the configuration.
pub fn plan(body: &Body, prior: Option<&Object>, planned: &mut Object) {
    first::keep(body, prior, planned);
    fill(body, prior, planned, Phase::Plan);
    freeze::hold(body, prior, planned);
}

/// Fills what the plan left unknown.
pub fn settle(body: &Body, prior: Option<&Object>, planned: &mut Object) {
    fill(body, prior, planned, Phase::Apply);
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Plan,
    Apply,
}

fn fill(body: &Body, prior: Option<&Object>, planned: &mut Object, phase: Phase) {
    let mut ruled: Vec<(&Attribute, &Rule)> = (body.attributes.iter())
        .filter_map(|attribute| Some((attribute, attribute.rule.as_ref()?)))
        .collect();
    // `previous` alone may look at another rule's result.
    ruled.sort_by_key(|(_, rule)| matches!(rule.fill, Fill::Previous(_)));
    let memory = remembered(body, prior, planned);

    for (attribute, rule) in ruled {
        let is_open = match phase {
            Phase::Plan => planned[attribute.name].is_null(),
            Phase::Apply => !planned[attribute.name].is_known(),
        };
        if !is_open {
            continue;
        }
        let mut memory = memory;
        if let Fill::Freeze(source) = rule.fill {
            // While this is unknown the resource has an update, so apply makes the check.
            let is_in_doubt = freeze::is_in_doubt(body, source, prior, planned);
            memory = if is_in_doubt { Err(NotYetKnown) } else { Ok(None) };
        }
        let answer =
            memory.and_then(|prior| Evaluation { attribute, rule, prior, planned, phase }.value());
        let value = answer.unwrap_or_else(|NotYetKnown| Value::unknown(attribute.ty()));
        planned.insert(attribute.name.to_owned(), value);
    }
}

/// The evaluation of one attribute's rule for one change.
struct Evaluation<'a> {
    attribute: &'a Attribute,
    rule: &'a Rule,
    prior: Option<&'a Object>,
    planned: &'a Object,
    phase: Phase,
}

impl Evaluation<'_> {
    fn value(&self) -> Answer<Value> {
        let held = self.held();
        if let Some(held) = held
            && !self.is_due(held)?
        {
            return Ok(held.clone());
        }
        if self.phase == Phase::Plan && self.rule.known == Known::AfterApply {
            return Err(NotYetKnown);
        }
        self.renewed(held)
    }

    /// The attribute's value in state, if it has one. For a rule that never gives null, a null
    /// counts as none: imported state, or state older than the attribute, has that for a value that
    /// was never generated.
    fn held(&self) -> Option<&Value> {
        let held = &self.prior?[self.attribute.name];
        if held.is_null() && self.rule.fill.is_never_null() { None } else { Some(held) }
    }

    fn is_due(&self, held: &Value) -> Answer<bool> {
        match self.rule.renew {
            Renew::Never => Ok(false),
            Renew::Always => Ok(true),
            Renew::While(flag) => Ok(*known(self.planned, flag)? == Value::Bool(true)),
            Renew::OnChange(names) => {
                let has_changed = any_changed(names.iter().copied(), self.prior, self.planned)?;
                Ok(has_changed || self.is_copy_behind(names, held))
            }
        }
    }

    /// Whether a copy differs from the source that it follows. A copy that follows its source stays
    /// exact, and catches up when state never had it.
    fn is_copy_behind(&self, followed: &[&str], held: &Value) -> bool {
        let Fill::Copy(source) = self.rule.fill else { return false };
        let current = &self.planned[source];
        followed.contains(&source) && current != held && !(current.is_null() && held.is_null())
    }

    fn renewed(&self, held: Option<&Value>) -> Answer<Value> {
        match &self.rule.fill {
            Fill::Constant(value) => Ok(value.clone()),
            Fill::Copy(source) => known(self.planned, source).cloned(),
            Fill::Latest(source) => self.latest(source, held),
            Fill::First(source) => match held {
                Some(held) if !held.is_null() => Ok(held.clone()),
                Some(_) | None => self.latest(source, held),
            },
            Fill::Previous(source) => {
                let current = known(self.planned, source)?;
                if let Some(prior) = self.prior
                    && !prior[*source].is_same_as(current)
                {
                    return Ok(prior[*source].clone());
                }
                Ok(held.cloned().unwrap_or_else(|| Value::Null(self.attribute.ty())))
            }
            Fill::RandomId => {
                let id = u64::from_be_bytes(self.random()?) >> 1;
                Ok(id.to_string().into())
            }
            Fill::Token => {
                let bytes = if let Some(Value::String(last)) = held {
                    *Sha256::digest(last).first_chunk().expect("a digest is longer than a UUID")
                } else {
                    self.random()?
                };
                Ok(uuid::Builder::from_random_bytes(bytes).as_uuid().to_string().into())
            }
            Fill::Counter => {
                let last = if let Some(Value::Number(last)) = held { last.to_i64() } else { None };
                Ok(last.unwrap_or(0).saturating_add(1).into())
            }
            Fill::Freeze(_) => Ok(true.into()),
        }
    }

    fn latest(&self, source: &str, held: Option<&Value>) -> Answer<Value> {
        let current = known(self.planned, source)?;
        match held {
            Some(held) if current.is_null() => Ok(held.clone()),
            Some(_) | None => Ok(current.clone()),
        }
    }

    fn random<const N: usize>(&self) -> Answer<[u8; N]> {
        if self.phase == Phase::Plan {
            return Err(NotYetKnown);
        }
        let mut bytes = [0; N];
        getrandom::getrandom(&mut bytes).expect("the system has a random number generator");
        Ok(bytes)
    }
}
