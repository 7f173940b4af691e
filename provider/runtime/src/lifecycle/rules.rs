//! Plan rules, carried out.
//!
//! The CLI plans each change twice and wants whatever was known the first time to come out the
//! same. So a rule answers only from values that are fully known, and says "unknown" otherwise.

use sha2::{Digest, Sha256};

use crate::diagnostic::Diagnostic;
use crate::schema::{Attribute, Body, Fill, Known, Renew, Rule};
use crate::value::{Object, Value};

/// Fills each attribute that has a rule and is not set in the configuration.
pub fn plan(body: &Body, prior: Option<&Object>, planned: &mut Object) {
    fill(body, prior, planned, Phase::Plan);
}

/// Fills what the plan left unknown.
pub fn settle(body: &Body, prior: Option<&Object>, planned: &mut Object) {
    fill(body, prior, planned, Phase::Apply);
}

pub fn warnings<'a>(body: &'a Body, config: &'a Object) -> impl Iterator<Item = Diagnostic> + 'a {
    body.attributes.iter().filter_map(|attribute| {
        let (summary, detail) = attribute.warning?;
        let value = &config[attribute.name];
        let is_set = !matches!(value, Value::Null(_) | Value::Unknown(..) | Value::Bool(false));
        is_set.then(|| Diagnostic::warning(summary, detail).at(attribute.name))
    })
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
    let resets = body.attributes.iter().filter(|attribute| attribute.starts_afresh);
    let afresh = any_changed(resets.map(|attribute| attribute.name), prior, planned);

    for (attribute, rule) in ruled {
        let is_open = match phase {
            Phase::Plan => planned[attribute.name].is_null(),
            Phase::Apply => !planned[attribute.name].is_known(),
        };
        if is_open {
            let value = afresh.and_then(|afresh| {
                let prior = prior.filter(|_| !afresh);
                Evaluation { attribute, rule, prior, planned, phase }.value()
            });
            let value = value.unwrap_or_else(|| Value::unknown(attribute.ty()));
            planned.insert(attribute.name.to_owned(), value);
        }
    }
}

/// One rule against one change. In its methods `None` means "not known yet".
struct Evaluation<'a> {
    attribute: &'a Attribute,
    rule: &'a Rule,
    prior: Option<&'a Object>,
    planned: &'a Object,
    phase: Phase,
}

impl Evaluation<'_> {
    fn value(&self) -> Option<Value> {
        let held = self.held();
        match held {
            Some(held) if !self.is_due(held)? => Some(held.clone()),
            _ if self.phase == Phase::Plan && self.rule.known == Known::AfterApply => None,
            _ => self.renewed(held),
        }
    }

    /// The value in state. Imported state, or state older than the attribute, has a null for one
    /// that was never generated.
    fn held(&self) -> Option<&Value> {
        let held = &self.prior?[self.attribute.name];
        let is_generated =
            matches!(self.rule.fill, Fill::Constant(_) | Fill::RandomId | Fill::Token);
        (!(is_generated && held.is_null())).then_some(held)
    }

    fn is_due(&self, held: &Value) -> Option<bool> {
        match self.rule.renew {
            Renew::Never => Some(false),
            Renew::Always => Some(true),
            Renew::While(flag) => Some(*self.known(flag)? == Value::Bool(true)),
            Renew::OnChange(names) => {
                let changed = any_changed(names.iter().copied(), self.prior, self.planned)?;
                // A copy that follows its source also catches up when state never had it.
                let is_behind = matches!(self.rule.fill, Fill::Copy(source)
                    if names.contains(&source) && self.planned[source] != *held);
                Some(changed || is_behind)
            }
        }
    }

    fn renewed(&self, held: Option<&Value>) -> Option<Value> {
        match &self.rule.fill {
            Fill::Constant(value) => Some(value.clone()),
            Fill::Copy(source) => self.known(source).cloned(),
            Fill::Latest(source) => {
                let current = self.known(source)?;
                Some(held.filter(|_| current.is_null()).unwrap_or(current).clone())
            }
            Fill::Previous(source) => {
                let current = self.known(source)?;
                let before =
                    self.prior.map(|prior| &prior[*source]).filter(|before| *before != current);
                Some(before.or(held).cloned().unwrap_or_else(|| Value::Null(self.attribute.ty())))
            }
            Fill::RandomId => {
                let id = u64::from_be_bytes(self.random()?) >> 1;
                Some(Value::String(id.to_string()))
            }
            Fill::Token => {
                let bytes = match held {
                    Some(Value::String(last)) => *Sha256::digest(last).first_chunk()?,
                    _ => self.random()?,
                };
                Some(Value::String(uuid::Builder::from_random_bytes(bytes).as_uuid().to_string()))
            }
        }
    }

    fn known(&self, name: &str) -> Option<&Value> {
        Some(&self.planned[name]).filter(|value| value.is_fully_known())
    }

    fn random<const N: usize>(&self) -> Option<[u8; N]> {
        (self.phase == Phase::Apply).then(|| {
            let mut bytes = [0; N];
            getrandom::getrandom(&mut bytes).expect("the system has a random number generator");
            bytes
        })
    }
}

/// Whether one of the attributes differs from state, or `None` while one is not fully known.
fn any_changed<'a>(
    mut names: impl Iterator<Item = &'a str>,
    prior: Option<&Object>,
    planned: &Object,
) -> Option<bool> {
    names.try_fold(false, |changed, name| {
        let now = &planned[name];
        Some(changed | !now.equals(prior.map_or(now, |prior| &prior[name]))?)
    })
}
