//! Text that lives as long as the process, for the types that the model shares with the runtime.
//!
//! Each distinct text is kept once, so loading the same files again takes no more memory.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

pub fn text(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    keep(&KEPT, text)
}

pub fn names(names: &[&'static str]) -> &'static [&'static str] {
    static KEPT: Mutex<BTreeSet<&[&str]>> = Mutex::new(BTreeSet::new());
    keep(&KEPT, names)
}

fn keep<T: Ord + ?Sized>(kept: &Mutex<BTreeSet<&'static T>>, wanted: &T) -> &'static T
where
    for<'a> Box<T>: From<&'a T>,
{
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(found) = kept.get(wanted) {
        return found;
    }
    let leaked = Box::leak(Box::<T>::from(wanted));
    kept.insert(leaked);
    leaked
}
