//! Finding causes: the attributes that a walk reaches, and that the plan shows as unknown.

use std::collections::HashMap;
use std::rc::Rc;

use super::cause::{Link, Reason};
use super::finding::{self, Behind, BehindId, Finding, Necessity};
use super::instance::{Instance, Unknown};
use super::item::Item;
use crate::address::Address;
use crate::address::syntax::attribute_path;
use crate::plan::{Action, Plan};
use crate::source::expr::Key;
use crate::walk::{Arrival, Aspect, Breadth, Context, End, Hop, Need, Walk, of_instance};

/// Finds the causes of unknowns in one plan, and remembers what is behind each change.
pub struct Tracer<'a> {
    pub context: Context<'a>,
    remembered: HashMap<Topic, Rc<Behind<'a>>>,
}

/// What a [`Behind`] is about: an instance, or one of its arguments and a need.
type Topic = (Address, Option<(Vec<Key>, Need)>);

impl<'a> Tracer<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, remembered: HashMap::new() }
    }

    /// The causes of a value that the CLI has said to be unknown. There must be one, so a wide walk
    /// follows if the precise one finds none.
    pub fn trace_unknown(&mut self, starts: &[Hop<'a>]) -> Vec<Finding<'a>> {
        let mut findings = self.trace(starts, Breadth::Precise);
        if findings.is_empty() {
            findings = self.trace(starts, Breadth::Wide);
        }
        self.confirm(&mut findings);
        findings
    }

    /// Marks a finding as exact if it is the only one for something that is surely unknown.
    pub fn confirm(&self, findings: &mut [Finding]) {
        if let [only] = findings {
            only.is_exact = self.context.plan.is_some();
        }
    }

    /// The unknowns of the plan that a walk from these hops reaches.
    pub fn trace(&mut self, starts: &[Hop<'a>], breadth: Breadth) -> Vec<Finding<'a>> {
        let mut walk = Walk::new(self.context, breadth);
        starts.iter().for_each(|start| walk.add(start.clone()));
        let mut findings = Vec::new();
        while let Some(Arrival { end, hop }) = walk.next() {
            match (end, self.context.plan) {
                (End::Function(name), _) => findings.push(never_known(name, hop)),
                (End::Resource(name, need), Some(plan)) if !name.starts_with("ephemeral.") => {
                    findings.extend(self.in_plan(plan, &name, &need, &hop));
                }
                (End::Resource(name, need), _) => {
                    let is_settled = walk.go_through(&name, &need, &hop);
                    if !is_settled && self.context.plan.is_none() {
                        findings.extend(super::candidates::at(&name, &need, hop));
                    }
                }
                (End::Input(..) | End::File(_), _) => {}
            }
        }
        finding::merged(findings)
    }

    fn in_plan(
        &mut self,
        plan: &'a Plan,
        name: &str,
        need: &Need,
        hop: &Rc<Hop<'a>>,
    ) -> Vec<Finding<'a>> {
        let wanted = match hop.scope.module().block(name) {
            Some(block) => of_instance(block, need),
            None => {
                let instances = plan.instances_of(&hop.scope.select(name, None));
                let is_repeated =
                    instances.iter().any(|(_, change)| change.address.key().is_some());
                if is_repeated { need.of_element() } else { Some((None, need.clone())) }
            }
        };
        let Some((key, need)) = wanted else { return Vec::new() };
        let mut findings = Vec::new();
        for (_, change) in plan.instances_of(&hop.scope.select(name, key)) {
            if change.whole().has_unknown() {
                let instance = Instance::of(change, self.context);
                for mut unknown in instance.unknowns(&need) {
                    if instance.is_unmet_by_type(&mut unknown, self.context)
                        && !self.is_refined(&instance, &unknown)
                    {
                        findings.push(self.finding(&instance, unknown, Rc::clone(hop)));
                    }
                }
            }
        }
        findings
    }

    /// Whether the CLI knows enough of the unknown to meet the need. A plan does not show that, so
    /// it can be told only for `terraform_data`.
    fn is_refined(
        &mut self,
        instance: &Instance<'a>,
        Unknown { path, need, .. }: &Unknown,
    ) -> bool {
        if instance.change.type_name != "terraform_data" || need.is(&Aspect::Value) {
            return false;
        }
        match instance.start_at(path, need.clone()) {
            Some(start) => self.trace(&[start], Breadth::Precise).is_empty(),
            None => *path == ["id".into()] && need.is_met_by_any_scalar(),
        }
    }

    pub fn finding(
        &mut self,
        instance: &Instance<'a>,
        unknown: Unknown,
        hop: Rc<Hop<'a>>,
    ) -> Finding<'a> {
        let Unknown { path, need, is_certain } = unknown;
        let aspect = need.own().cloned().unwrap_or(Aspect::Value);
        let surely_changes = instance.output_surely_changes(&path, &need);
        let configured = self.behind_argument(instance, &path, need);
        let (link, mut behind) = match configured.findings.is_empty() {
            true => (Link::Computed(aspect), self.behind_change(instance)),
            false => (Link::Configured(aspect), configured),
        };
        if surely_changes {
            behind = Rc::new(Behind { necessity: Necessity::Real, ..Behind::clone(&behind) });
        }
        Finding {
            address: Item::Object(instance.change.address.clone()),
            attribute: Some(attribute_path(&path)),
            reason: reason(instance),
            link,
            is_exact: hop.is_exact && is_certain,
            routes: vec![hop],
            instance: Some(instance.clone()),
            behind,
        }
    }

    /// Why a part of an argument is unknown. There are no findings if the source gives no unknown.
    pub fn behind_argument(
        &mut self,
        instance: &Instance<'a>,
        path: &[Key],
        need: Need,
    ) -> Rc<Behind<'a>> {
        let topic = (instance.change.address.clone(), Some((path.to_vec(), need.clone())));
        self.remembering(topic, |tracer| {
            // A provider can forget what was known of the value, or lay it out in another way.
            let is_in_list = path.iter().any(|key| key.parse::<usize>().is_ok());
            let attempts = [(path, need), (path, Need::VALUE)].into_iter();
            let whole = path.get(..1).filter(|_| is_in_list).map(|name| (name, Need::VALUE));
            let starts =
                attempts.chain(whole).filter_map(|(path, need)| instance.start_at(path, need));
            let mut traces = starts.map(|start| tracer.trace(&[start], Breadth::Precise));
            let mut findings = traces.find(|findings| !findings.is_empty()).unwrap_or_default();
            tracer.confirm(&mut findings);
            Behind {
                id: None,
                arguments: Vec::new(),
                necessity: Necessity::of_all(&findings),
                findings,
            }
        })
    }

    /// Why the instance is replaced, updated or read at apply.
    pub fn behind_change(&mut self, instance: &Instance<'a>) -> Rc<Behind<'a>> {
        self.remembering((instance.change.address.clone(), None), |tracer| {
            match instance.change.action() {
                Action::Replace => tracer.behind_replacement(instance),
                Action::Update => tracer.behind_update(instance),
                Action::Read => tracer.behind_read(instance),
                Action::Create | Action::Destroy | Action::Nothing => Behind::default(),
            }
        })
    }

    fn remembering(
        &mut self,
        topic: Topic,
        answer: impl FnOnce(&mut Self) -> Behind<'a>,
    ) -> Rc<Behind<'a>> {
        if let Some(known) = self.remembered.get(&topic) {
            return Rc::clone(known);
        }
        let id = Some(BehindId(self.remembered.len()));
        // A source that was edited since the plan can have a cycle.
        self.remembered.insert(topic.clone(), Rc::default());
        let behind = Rc::new(Behind { id, ..answer(self) });
        self.remembered.insert(topic, Rc::clone(&behind));
        behind
    }
}

pub fn reason(instance: &Instance) -> Reason {
    match instance.change.action() {
        Action::Create => Reason::Created,
        Action::Replace => Reason::Replaced,
        Action::Update | Action::Nothing => Reason::Updated,
        Action::Destroy => Reason::Destroyed,
        Action::Read => Reason::ReadAtApply,
    }
}

fn never_known(function: String, hop: Rc<Hop>) -> Finding {
    Finding {
        address: Item::Value(function),
        attribute: None,
        reason: Reason::NeverKnown,
        link: Link::Computed(hop.need.own().cloned().unwrap_or(Aspect::Value)),
        is_exact: hop.is_exact,
        routes: vec![hop],
        instance: None,
        behind: Rc::new(Behind { necessity: Necessity::Needless, ..Behind::default() }),
    }
}
