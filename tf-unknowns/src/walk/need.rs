//! What has to be known of a value: a path into it, and an aspect of what is there.

use crate::source::expr::Key;

/// What has to be known of a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Need {
    /// The path to the part that is needed. Everything on the way has to be known well enough to
    /// take the next step.
    pub path: Vec<Step>,
    pub aspect: Aspect,
}

/// One step of a path into a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(Key),
    /// Every element or attribute.
    Any,
    /// One or all of a list's elements, or the value itself if it is no list.
    Splat(Option<Key>),
    /// Down through any number of lists.
    Flattened,
}

/// What has to be known of the part that a path leads to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    /// All of it, at every depth.
    Value,
    /// A map's keys, or a set's elements.
    Keys,
    /// Its length. For a set that takes the elements, since two unknowns may turn out equal.
    Length,
    /// Enough to loop over it.
    Elements,
    /// Whether its length is zero.
    Empty,
    /// Whether this number is zero.
    Zero,
    Null,
    Equals(Key),
    StartsWith(Key),
    /// Nothing but the path.
    Way,
}

impl Need {
    pub const VALUE: Self = Self::of(Aspect::Value);

    pub const fn of(aspect: Aspect) -> Self {
        Self { path: Vec::new(), aspect }
    }

    /// The aspect, if it is one of the value itself.
    pub fn own(&self) -> Option<&Aspect> {
        self.path.is_empty().then_some(&self.aspect)
    }

    pub fn is(&self, aspect: &Aspect) -> bool {
        self.own() == Some(aspect)
    }

    /// The keys that the path starts with.
    pub fn keys(&self) -> Vec<Key> {
        let keys = self.path.iter().map_while(|step| match step {
            Step::Key(key) => Some(key.clone()),
            Step::Any | Step::Splat(_) | Step::Flattened => None,
        });
        keys.collect()
    }

    /// The same need, seen from one step further out.
    pub fn under(mut self, step: Step) -> Self {
        self.path.insert(0, step);
        self
    }

    pub fn under_key(self, key: Option<Key>) -> Self {
        self.under(key.map_or(Step::Any, Step::Key))
    }

    pub fn without_steps(&self, count: usize) -> Self {
        Self { path: self.path[count..].to_vec(), aspect: self.aspect.clone() }
    }

    /// For a list: which element matters, if not all do, and what is needed of it.
    pub fn of_element(&self) -> Option<(Option<Key>, Self)> {
        match self.path.first() {
            None => (self.aspect == Aspect::Value).then_some((None, Self::VALUE)),
            Some(Step::Key(key)) => Some((Some(key.clone()), self.without_steps(1))),
            Some(Step::Splat(key)) => Some((key.clone(), self.without_steps(1))),
            Some(Step::Any) => Some((None, self.without_steps(1))),
            Some(Step::Flattened) => Some((None, self.clone())),
        }
    }

    /// For a map or an object: which entry matters, if not all do, and what is needed of it.
    pub fn of_entry(&self) -> Option<(Option<Key>, Self)> {
        self.of_non_list().of_element()
    }

    /// What is left of the need once the value is known not to be a list.
    pub fn of_non_list(&self) -> Self {
        let is_for_lists = |step: &&Step| matches!(step, Step::Splat(_) | Step::Flattened);
        let rest = self.without_steps(self.path.iter().take_while(is_for_lists).count());
        // `x[*]` is empty if x is null.
        if rest.is(&Aspect::Way) && matches!(self.path.first(), Some(Step::Splat(_))) {
            return Self::of(Aspect::Null);
        }
        rest
    }

    /// Whether it asks only how many elements the part has, or which keys. The type of an unknown
    /// tuple or object tells that.
    pub fn is_about_size(&self) -> bool {
        let counts_a_splat =
            self.aspect == Aspect::Way && matches!(self.path.last(), Some(Step::Splat(_)));
        counts_a_splat || matches!(self.aspect, Aspect::Keys | Aspect::Length | Aspect::Empty)
    }

    /// Whether it asks only for what the CLI can know of an unknown string or number, which the CLI
    /// calls a refinement.
    pub fn is_about_a_refinement(&self) -> bool {
        use Aspect::{Empty, Equals, Null, StartsWith, Zero};

        matches!(self.of_non_list().own(), Some(Empty | Equals(_) | Null | StartsWith(_) | Zero))
    }

    /// Whether it takes the value's exact number of elements, as `length` and `flatten` do.
    pub fn counts_elements(&self) -> bool {
        self.is(&Aspect::Length) || self.path.first() == Some(&Step::Flattened)
    }

    /// Whether it is the need of `flatten`, which any part meets just by being known to be no list.
    pub fn is_met_unless_list(&self) -> bool {
        self.aspect == Aspect::Way && self.path.last() == Some(&Step::Flattened)
    }

    /// Whether a string, a number or a bool meets it just by not being null.
    pub fn is_met_by_any_scalar(&self) -> bool {
        matches!(self.of_non_list().own(), Some(Aspect::Null | Aspect::Way))
    }

    /// Whether a string meets it, given a text that is somewhere in its known start.
    pub fn is_met_by_part(&self, part: &str) -> bool {
        match self.own() {
            Some(Aspect::Empty) => !part.is_empty(),
            Some(Aspect::Equals(text)) => !text.contains(part),
            _ => false,
        }
    }

    /// Whether a string meets it, given how the string starts.
    pub fn is_met_by_prefix(&self, prefix: &str) -> bool {
        match self.own() {
            Some(Aspect::Empty) => !prefix.is_empty(),
            Some(Aspect::Equals(text)) => !text.starts_with(prefix),
            Some(Aspect::StartsWith(start)) => prefix.len() >= start.len(),
            _ => false,
        }
    }
}
