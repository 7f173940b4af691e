//! Which hook a thread is running, as far as that decides how a struct converts to and from an API.

use std::cell::Cell;

thread_local! {
    static CURRENT: Cell<Occasion> = const { Cell::new(Occasion::Refresh) };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// A resource's `read`, and any code outside the hooks of the other variants.
    Refresh,
    Create,
    Update,
    /// A data source's `read`, or an ephemeral resource's `open`.
    Lookup,
}

impl Occasion {
    pub fn current() -> Self {
        CURRENT.get()
    }

    pub fn during<T>(self, hook: impl FnOnce() -> T) -> T {
        let _outer = Restored(CURRENT.replace(self));
        hook()
    }
}

/// Restores the earlier occasion when it is dropped. Threads are reused, so that has to happen even
/// if the hook panics.
struct Restored(Occasion);

impl Drop for Restored {
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}
