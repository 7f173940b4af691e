//! The ends of a `range` or a `length`.

use std::fmt::Display;

/// A lower and an upper bound, of which either may be missing. Both count as inside.
pub struct Bounds<'a, T> {
    pub min: &'a Option<T>,
    pub max: &'a Option<T>,
}

impl<T: Ord + Display> Bounds<'_, T> {
    pub fn contain(&self, found: &T) -> bool {
        self.min.as_ref().is_none_or(|min| min <= found)
            && self.max.as_ref().is_none_or(|max| found <= max)
    }

    pub fn lie_within(&self, outer: &Self) -> bool {
        let is_inside = |end: &Option<T>| end.as_ref().is_some_and(|end| outer.contain(end));
        (outer.min.is_none() || is_inside(self.min)) && (outer.max.is_none() || is_inside(self.max))
    }

    pub fn words(&self) -> String {
        match (self.min, self.max) {
            (Some(min), Some(max)) => format!("at least {min} and at most {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, Some(max)) => format!("at most {max}"),
            (None, None) => "any number".to_owned(),
        }
    }
}
