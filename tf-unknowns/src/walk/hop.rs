//! One step of a walk, and where a walk can end.

use std::rc::Rc;

use super::need::Need;
use super::scope::Scope;
use crate::source::expr::{Expr, Key};

/// One step of a walk: that much has to be known of this expression, because of the hop before.
#[derive(Clone)]
pub struct Hop<'a> {
    pub expr: &'a Expr,
    pub scope: Scope<'a>,
    pub need: Need,
    /// Whether the CLI surely takes every step up to here. False once the walk has taken a way that
    /// the CLI may not take.
    pub is_exact: bool,
    pub from: Option<Rc<Hop<'a>>>,
}

/// An end that a walk has reached, and the hop that reached it.
pub struct Arrival<'a> {
    pub end: End,
    pub hop: Rc<Hop<'a>>,
}

/// Something that a value comes from, and that is no expression.
pub enum End {
    /// A resource, by its name in the hop's module. The need is that of a reference with no key.
    Resource(String, Need),
    /// A variable of the root module.
    Input(Key, Need),
    /// `timestamp()` or one of its kin.
    Function(String),
    /// A file, by the name of the function that reads it.
    File(String),
}

/// Which parts of an expression a walk goes into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// Only the parts that the rules name.
    Precise,
    /// Every value of every argument and branch, for when the CLI knows less than the rules say.
    Wide,
}

impl<'a> Hop<'a> {
    pub fn start(expr: &'a Expr, scope: Scope<'a>, need: Need) -> Self {
        Self { expr, scope, need, is_exact: true, from: None }
    }

    /// The hops from the start of the walk to this one.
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

    pub(super) fn within(&mut self, scope: &Scope<'a>) -> &mut Self {
        self.scope = scope.clone();
        self
    }

    pub(super) fn exact_if(&mut self, is_certain: bool) -> &mut Self {
        self.is_exact &= is_certain;
        self
    }
}
