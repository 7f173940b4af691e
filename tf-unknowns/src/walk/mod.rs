//! The backward walk from an expression to what it is made of, carrying what is needed.
//!
//! Each expression has a rule: to know this much of me, know that much of my parts. The walk ends at
//! resources, at functions that are never known at plan, and at the root module's variables.

mod collections;
mod context;
mod functions;
mod lookup;
mod loops;
mod narrow;
mod need;
mod operators;
mod references;
mod referent;
mod rules;
mod scope;
mod through;
mod written;

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

pub use context::Context;
pub use narrow::as_declared;
pub use need::{Aspect, Need, Step};
pub use references::of_instance;
use rules::Rules;
pub use scope::Scope;
pub use written::Written;

use crate::source::expr::{Expr, Key, Kind};

/// Paths up to this long are ordinary. Longer ones can double with each local.
const ORDINARY_PATH: usize = 6;
const MAX_LONG_PATHS: usize = 32;

/// That much has to be known of this expression, because of the hop before.
#[derive(Clone)]
pub struct Hop<'a> {
    pub expr: &'a Expr,
    pub scope: Scope<'a>,
    pub need: Need,
    /// False once the walk has taken a way that the CLI may not take.
    pub is_exact: bool,
    pub from: Option<Rc<Hop<'a>>>,
}

/// Where a walk ends.
pub struct Arrival<'a> {
    pub end: End,
    pub hop: Rc<Hop<'a>>,
}

pub enum End {
    /// By its name in the hop's module. The need is that of the reference without any key.
    Resource(String, Need),
    /// A variable of the root module.
    Input(Key, Need),
    /// `timestamp` or one of its kin.
    Function(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// By the rules.
    Precise,
    /// Every value of every argument and branch, for when the CLI knows less than the rules say.
    Wide,
}

/// Goes breadth first, so each end is reached by its shortest way.
pub struct Walk<'a> {
    context: Context<'a>,
    breadth: Breadth,
    waiting: VecDeque<Rc<Hop<'a>>>,
    arrivals: VecDeque<Arrival<'a>>,
    /// Whether each was reached exactly.
    seen: HashMap<(usize, Scope<'a>, Need), bool>,
    long_paths: HashMap<usize, usize>,
}

impl<'a> Hop<'a> {
    pub fn start(expr: &'a Expr, scope: Scope<'a>, need: Need) -> Self {
        Self { expr, scope, need, is_exact: true, from: None }
    }

    /// From the start of the walk to this hop.
    pub fn route(&self) -> Vec<&Self> {
        let backwards = std::iter::successors(Some(self), |hop| hop.from.as_deref());
        let mut route: Vec<_> = backwards.collect();
        route.reverse();
        route
    }

    /// Whether it names a variable, a local, an output or a resource.
    pub fn is_reference(&self) -> bool {
        let words = self.expr.reference();
        words.len() > 1 && !self.scope.binds(words[0])
    }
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
}

impl<'a> Iterator for Walk<'a> {
    type Item = Arrival<'a>;

    fn next(&mut self) -> Option<Arrival<'a>> {
        while self.arrivals.is_empty() {
            let hop = self.waiting.pop_front()?;
            let (hops, ends) = Rules::apply(self.context, self.breadth, &hop);
            hops.into_iter().for_each(|next| self.add(next));
            self.arrivals.extend(ends.into_iter().map(|end| Arrival { end, hop: Rc::clone(&hop) }));
        }
        self.arrivals.pop_front()
    }
}
