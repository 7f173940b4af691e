//! The walk itself: the hops that wait for their rule, and those that have been taken.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::context::Context;
use super::hop::{Arrival, Breadth, End, Hop};
use super::need::{Aspect, Need};
use super::references::of_instance;
use super::rules::Rules;
use super::scope::Scope;
use crate::source::expr::Kind;

/// The longest path of a need that is always followed. Longer ones are limited, since their number
/// can double with each local.
const ORDINARY_PATH: usize = 6;
const MAX_LONG_PATHS: usize = 32;
/// How many walks may wait for one another to check a proviso.
const MAX_NESTING: usize = 2;

/// An iterator over the ends that some hops lead to. It goes breadth first, so each end is reached
/// by its shortest way.
pub struct Walk<'a> {
    context: Context<'a>,
    breadth: Breadth,
    waiting: VecDeque<Rc<Hop<'a>>>,
    arrivals: VecDeque<Arrival<'a>>,
    /// Each expression, scope and need that has been added, and whether it was reached exactly.
    seen: HashMap<(usize, Scope<'a>, Need), bool>,
    long_paths: HashMap<usize, usize>,
    /// How many walks wait for this one.
    nesting: usize,
}

impl<'a> Walk<'a> {
    pub fn new(context: Context<'a>, breadth: Breadth) -> Self {
        Self {
            context,
            breadth,
            waiting: VecDeque::new(),
            arrivals: VecDeque::new(),
            seen: HashMap::new(),
            long_paths: HashMap::new(),
            nesting: 0,
        }
    }

    pub fn add(&mut self, mut hop: Hop<'a>) {
        let is_literal =
            matches!(hop.expr.kind, Kind::Null | Kind::Bool(_) | Kind::Number(_) | Kind::Text(_));
        if is_literal || hop.need.is(&Aspect::Way) {
            return;
        }
        if self.breadth == Breadth::Wide {
            hop.need.aspect = Aspect::Value;
            hop.is_exact = false;
        }
        // The path of a name starts with the words that say what it names.
        if hop.need.path.len() > ORDINARY_PATH && !matches!(hop.expr.kind, Kind::Name(_)) {
            let long_paths = self.long_paths.entry(hop.expr.id).or_default();
            *long_paths += 1;
            if *long_paths > MAX_LONG_PATHS || hop.need.path.len() > MAX_LONG_PATHS {
                (hop.need, hop.is_exact) = (Need::VALUE, false);
            }
        }
        let key = (hop.expr.id, hop.scope.clone(), hop.need.clone());
        if self.seen.get(&key).is_none_or(|&was_exact| hop.is_exact && !was_exact) {
            self.seen.insert(key, hop.is_exact);
            self.waiting.push_back(Rc::new(hop));
        }
    }

    /// Whether an exact way leads from here to something that the plan does not know.
    fn is_surely_unknown(&self, start: Hop<'a>) -> bool {
        if self.nesting >= MAX_NESTING {
            return false;
        }
        let mut walk = Self { nesting: self.nesting + 1, ..Self::new(self.context, self.breadth) };
        walk.add(start);
        walk.filter(|arrival| arrival.hop.is_exact).any(|Arrival { end, hop }| match end {
            End::Function(_) => true,
            End::Resource(name, need) => self.is_computed_at_apply(&name, &need, &hop.scope),
            End::Input(..) | End::File(_) => false,
        })
    }

    /// Whether the need is of an attribute that the provider computes, and has left unknown.
    fn is_computed_at_apply(&self, name: &str, need: &Need, scope: &Scope<'a>) -> bool {
        let (Some(plan), Some(block)) = (self.context.plan, scope.module().block(name)) else {
            return false;
        };
        let Some((key, need)) = of_instance(block, need) else { return false };
        let path = need.keys();
        let Some(attribute) = path.first() else { return false };
        let is_never_null = block.is_terraform_data() && &**attribute == "id";
        let is_met = is_never_null && need.aspect == Aspect::Null || need.aspect == Aspect::Way;
        let instances = plan.instances_of(&scope.select(name, key));
        !is_met
            && block.setting(attribute).is_none()
            && instances.iter().any(|(_, change)| change.at(&path).is_unknown())
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Arrival<'a>;

    fn next(&mut self) -> Option<Arrival<'a>> {
        while self.arrivals.is_empty() {
            let hop = self.waiting.pop_front()?;
            let Rules { hops, ends, provisos, .. } = Rules::apply(self.context, self.breadth, &hop);
            let is_exact =
                hop.is_exact && provisos.into_iter().all(|it| self.is_surely_unknown(it));
            for mut next in hops {
                next.is_exact &= is_exact;
                self.add(next);
            }
            self.arrivals.extend(ends.into_iter().map(|end| Arrival { end, hop: Rc::clone(&hop) }));
        }
        self.arrivals.pop_front()
    }
}
