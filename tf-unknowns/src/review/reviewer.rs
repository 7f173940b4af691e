//! Putting verdicts, values and causes together, change by change.

use std::collections::HashMap;
use std::rc::Rc;

use super::difference::ValueDifference;
use super::hold;
use super::reads::Reads;
use super::report::{Attribute, Judged, Review, RootKind, Values, Verdict};
use super::roots::{Found, Roots};
use super::secrets::Secrets;
use super::verdict::{Judgement, judge};
use crate::address::Address;
use crate::address::syntax::attribute_path;
use crate::explain::Link;
use crate::explain::finding::{self, Behind};
use crate::explain::instance::Instance;
use crate::explain::tracer::Tracer;
use crate::plan::{Action, Change, Plan};

pub struct Reviewer<'a, 'r> {
    tracer: Tracer<'a>,
    secrets: Secrets<'a>,
    reads: &'r Reads<'a>,
    trial: Option<&'r Plan>,
}

/// A change while it is still tied to the source.
struct Traced<'a> {
    instance: Instance<'a>,
    judgement: Judgement,
    behind: Rc<Behind<'a>>,
    /// Whether only the preview has it, so that it may turn out otherwise with the real keys.
    hangs_on_keys: bool,
}

impl<'a, 'r> Reviewer<'a, 'r> {
    pub fn new(
        tracer: Tracer<'a>,
        secrets: Secrets<'a>,
        reads: &'r Reads<'a>,
        trial: Option<&'r Plan>,
    ) -> Self {
        Self { tracer, secrets, reads, trial }
    }

    /// Adds the plan's changes, with their verdicts and root causes, to the review. `reached` is
    /// the user's own plan, which has fewer changes than `plan` if that is a preview.
    pub fn fill(mut self, review: &mut Review, plan: &'a Plan, reached: Option<&Plan>) {
        let is_listed =
            |it: &&Change| it.address.is_managed() && !it.is_idle() && !hold::is_gate(&it.address);
        let changes = plan.changes.iter().filter(is_listed);
        let mut entries: Vec<_> = changes.map(|it| self.entry(it, review, reached)).collect();
        let verdicts = settle_triggers(&mut entries);

        let files = &self.tracer.context.configuration.files;
        let (reads, trial, found) = (self.reads, self.trial, Found::default());
        let mut roots = Roots { files, reads, verdicts: &verdicts, trial, found };
        for entry in &entries {
            let root = match entry.judgement.verdict {
                Verdict::Certain => None,
                _ if entry.hangs_on_keys => {
                    Some(roots.found.position(RootKind::Keys, String::new(), None))
                }
                verdict => Some(roots.add(&entry.instance, verdict, &entry.behind.findings)),
            };
            let judged = self.judged(entry, root, review);
            review.changes.push(judged);
        }
        for (address, read) in reads {
            roots.count_read(address, &self.tracer.behind_change(&read.instance).findings);
        }
        review.roots = roots.found.roots;
    }

    fn entry(&mut self, change: &'a Change, review: &Review, reached: Option<&Plan>) -> Traced<'a> {
        let address = &change.address;
        let is_current = change.deposed.is_none();
        let tried = self.trial.and_then(|trial| trial.change(address)).filter(|_| is_current);
        let mut judgement = judge(change, tried);
        let is_placeholder = review.placeholders.iter().any(|it| it.address.contains(address));
        let is_past_failure = !review.placeholders.is_empty()
            && reached.is_none_or(|plan| plan.change(address).is_none());
        let is_repeated = address.steps().iter().any(|step| step.key.is_some());
        let is_sure = match change.action() {
            Action::Create => !is_repeated,
            Action::Nothing | Action::Read => true,
            Action::Update | Action::Replace | Action::Destroy => !is_current,
        };
        let hangs_on_keys = is_placeholder || is_past_failure && !is_sure;
        if hangs_on_keys {
            judgement.verdict = Verdict::Follows;
            judgement.is_triggered = false;
            judgement.differences.iter_mut().for_each(|(_, verdict)| *verdict = Verdict::Follows);
        }
        let instance = Instance::of(change, self.tracer.context);
        let behind = if is_current { self.tracer.behind_change(&instance) } else { Rc::default() };
        Traced { instance, judgement, behind, hangs_on_keys }
    }

    fn judged(&mut self, entry: &Traced<'a>, root: Option<usize>, review: &Review) -> Judged {
        let Traced { instance, judgement, behind, .. } = entry;
        let change = instance.change;
        let mut attributes = Vec::new();
        for (difference, verdict) in &judgement.differences {
            let attribute = self.attribute(instance, difference, *verdict);
            // Several secret members of one attribute come out the same.
            if attribute.values.is_some() || !attributes.contains(&attribute) {
                attributes.push(attribute);
            }
        }
        let placeholder =
            review.placeholders.iter().find(|it| it.address.contains(&change.address));
        let causes = match placeholder {
            Some(placeholder) => placeholder.causes.clone(),
            None => finding::causes(&behind.findings, &self.tracer.context.configuration.files),
        };
        Judged {
            address: change.address.clone(),
            previous_address: change.previous_address.clone(),
            is_imported: change.imports(),
            is_deposed: change.deposed.is_some(),
            action: change.action(),
            actions: change.actions().to_vec(),
            verdict: judgement.verdict,
            forced_by: judgement.forced_by.clone(),
            attributes,
            causes,
            root,
        }
    }

    fn attribute(
        &mut self,
        of: &Instance<'a>,
        it: &ValueDifference,
        verdict: Verdict,
    ) -> Attribute {
        let (path, values) = match self.secrets.hide(of, it) {
            Some(path) => (path, None),
            None => {
                (&*it.path, Some(Values { before: it.before.clone(), after: it.after.clone() }))
            }
        };
        Attribute { path: attribute_path(path), verdict, has_unknown: it.has_unknown, values }
    }
}

/// Gives each replacement that `replace_triggered_by` forces the verdict of its trigger, so that it
/// is as hidden or as certain. Returns the verdicts of all the changes.
fn settle_triggers<'a>(entries: &mut [Traced<'a>]) -> HashMap<&'a Address, Verdict> {
    let current = entries.iter().filter(|it| it.instance.change.deposed.is_none());
    let mut verdicts: HashMap<_, _> =
        current.map(|it| (&it.instance.change.address, it.judgement.verdict)).collect();
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for entry in entries.iter_mut().filter(|entry| entry.judgement.is_triggered) {
            let triggers = entry.behind.findings.iter().filter(|it| it.link == Link::Trigger);
            let triggers = triggers.filter_map(|it| Some(&it.instance.as_ref()?.change.address));
            let first = triggers.filter_map(|address| verdicts.get(address).copied()).min();
            if let Some(verdict) = first.filter(|&verdict| verdict < entry.judgement.verdict) {
                entry.judgement.verdict = verdict;
                verdicts.insert(&entry.instance.change.address, verdict);
                is_settled = false;
            }
        }
    }
    verdicts
}
