//! Why an instance is replaced or updated.

use super::cause::{Link, Reason};
use super::finding::{self, Behind, Necessity};
use super::instance::Instance;
use super::tracer::Tracer;
use crate::address::syntax::attribute_path;
use crate::source::expr::Key;
use crate::walk::{Hop, Need};

impl<'a> Tracer<'a> {
    pub fn behind_replacement(&mut self, instance: &Instance<'a>) -> Behind<'a> {
        let change = instance.change;
        if change.has_reason("replace_by_triggers") {
            return self.behind_triggers(instance);
        }
        let mut behind = self.behind_arguments(instance, change.replace_paths());
        let is_asked_for =
            change.has_reason("replace_because_tainted") || change.has_reason("replace_by_request");
        if is_asked_for {
            behind.necessity = Necessity::Real;
        }
        behind
    }

    pub fn behind_update(&mut self, instance: &Instance<'a>) -> Behind<'a> {
        let whole = instance.change.whole();
        let is_changed =
            |name: &Key| whole.child(name).has_unknown() || whole.child(name).surely_changes();
        let paths = whole.keys().into_iter().filter(is_changed).map(|name| vec![name]);
        let mut behind = self.behind_arguments(instance, paths.collect());
        if !behind.findings.iter().any(|it| it.is_exact && it.behind.necessity == Necessity::Real) {
            behind.necessity = if behind.necessity == Necessity::Needless {
                Necessity::Needless
            } else {
                Necessity::Update
            };
        }
        behind
    }

    /// What is behind the arguments at these paths.
    ///
    /// The change is real if any of these arguments differs in a part that is known.
    fn behind_arguments(&mut self, instance: &Instance<'a>, paths: Vec<Vec<Key>>) -> Behind<'a> {
        let (mut arguments, mut findings, mut is_real) = (Vec::new(), Vec::new(), false);
        for path in paths {
            let part = instance.change.at(&path);
            let found = match part.has_unknown() {
                true => self.behind_argument(instance, &path, Need::VALUE).findings.clone(),
                false => Vec::new(),
            };
            // What the provider computes is unknown because of the change, and not its reason.
            if part.surely_changes() || !found.is_empty() {
                arguments.push(attribute_path(&path));
            }
            is_real |= part.surely_changes();
            findings.extend(found);
        }
        let findings = finding::merged(findings);
        let necessity = if is_real { Necessity::Real } else { Necessity::of_all(&findings) };
        Behind { id: None, arguments, findings, necessity }
    }

    fn behind_triggers(&mut self, instance: &Instance<'a>) -> Behind<'a> {
        let lifecycle = instance.block.and_then(|block| block.value("lifecycle"));
        let triggers = lifecycle.and_then(|it| it.field("replace_triggered_by"));
        let mut findings = Vec::new();
        for trigger in triggers.map_or(&[][..], |list| list.items()) {
            let start = Hop::start(trigger, instance.scope.clone(), Need::VALUE);
            findings.extend(self.pending_changes(start, &Link::Trigger));
        }
        let findings = finding::merged(findings);
        // To follow an update is what a trigger is for.
        let follows_an_update = findings
            .iter()
            .any(|it| it.reason == Reason::Updated && it.behind.necessity != Necessity::Needless);
        let necessity =
            if follows_an_update { Necessity::Real } else { Necessity::of_all(&findings) };
        Behind { id: None, arguments: vec!["replace_triggered_by".to_owned()], findings, necessity }
    }
}
