//! Saying at plan what is already known about an unknown attribute.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::{Bound as End, RangeBounds};

use super::Attr;
use crate::value::{Bound, Number, Refinements, safe_prefix};

/// Adds to what is known about an unknown `Attr<T>`. The CLI holds the applied value to it.
pub struct Refine<'a, T> {
    /// The refinements to add to. `None` if the attribute is null or known, which leaves nothing to
    /// say.
    refinements: Option<&'a mut Refinements>,
    ty: PhantomData<T>,
}

impl<T> Attr<T> {
    /// Starts saying what is known about an unknown, as in
    /// `self.id.refine().not_null().prefix("web-")` in `plan`. It does nothing unless the attribute
    /// is unknown.
    #[must_use = "say what is known, such as `.not_null()`"]
    pub fn refine(&mut self) -> Refine<'_, T> {
        let refinements = match self {
            Self::Unknown(refinements) => Some(&mut **refinements),
            Self::Null | Self::Known(_) => None,
        };
        Refine { refinements, ty: PhantomData }
    }
}

impl<T> Refine<'_, T> {
    pub fn not_null(self) -> Self {
        self.with(|known| known.is_null = Some(false))
    }

    fn with(mut self, add: impl FnOnce(&mut Refinements)) -> Self {
        if let Some(refinements) = &mut self.refinements {
            add(refinements);
        }
        self
    }

    fn with_range<N: Clone + Into<Number>>(self, range: impl RangeBounds<N>) -> Self {
        self.with(|known| {
            known.min = bound(range.start_bound()).or(known.min.take());
            known.max = bound(range.end_bound()).or(known.max.take());
        })
    }

    fn with_length(self, range: impl RangeBounds<usize>) -> Self {
        let min = match range.start_bound() {
            // No length is below 0, and a range that ends there has to stay empty.
            _ if range.end_bound() == End::Excluded(&0) => Some(1),
            End::Included(&min) => Some(min as u64),
            End::Excluded(&below) => Some((below as u64).saturating_add(1)),
            End::Unbounded => None,
        };
        let max = match range.end_bound() {
            End::Included(&max) => Some(max as u64),
            End::Excluded(&above) => Some((above as u64).saturating_sub(1)),
            End::Unbounded => None,
        };
        self.with(|known| {
            known.min_length = min.or(known.min_length);
            known.max_length = max.or(known.max_length);
        })
    }
}

impl Refine<'_, String> {
    /// Says what the string starts with. A last letter is left out, since an accent that followed
    /// would change it.
    pub fn prefix(self, prefix: impl Into<String>) -> Self {
        self.whole_prefix(safe_prefix(&prefix.into()))
    }

    /// Like [`prefix`](Self::prefix), but keeps the last letter. Use it only if no accent or other
    /// combining character can follow the prefix.
    pub fn whole_prefix(self, prefix: impl Into<String>) -> Self {
        self.with(|known| known.prefix = Some(prefix.into()))
    }
}

impl Refine<'_, i64> {
    pub fn range(self, range: impl RangeBounds<i64>) -> Self {
        self.with_range(range)
    }
}

impl Refine<'_, Number> {
    pub fn range<N: Clone + Into<Number>>(self, range: impl RangeBounds<N>) -> Self {
        self.with_range(range)
    }
}

impl<T> Refine<'_, Vec<T>> {
    /// Bounds the number of elements. With `not_null` and one length, such as `3..=3`, `length()`
    /// of a list is known at plan.
    pub fn length(self, range: impl RangeBounds<usize>) -> Self {
        self.with_length(range)
    }
}

impl<T> Refine<'_, BTreeMap<String, T>> {
    pub fn length(self, range: impl RangeBounds<usize>) -> Self {
        self.with_length(range)
    }
}

fn bound<N: Clone + Into<Number>>(end: End<&N>) -> Option<Bound> {
    match end.cloned() {
        End::Included(number) => Some(Bound { number: number.into(), inclusive: true }),
        End::Excluded(number) => Some(Bound { number: number.into(), inclusive: false }),
        End::Unbounded => None,
    }
}
